"""A table's index of disputes, rulings and rewinds."""

from ransen.domain.rulesets import RULESETS
from tests.support.client import Table, ok
from tests.support.served import MARKER, Served, send_import
from tests.support.server import ransen


def index(served, by=None, **params):
    return ok((by or served.gm).get(f"{served.table.path}/rulings", **params))


def outline(page):
    return [(entry["kind"], entry["text"], entry["target"]) for entry in page["entries"]]


def argue(served):
    """The id of the dispute that is left open."""
    fight = served.fight
    first = fight.do("RaiseDispute", served.player, version=2, comment="No")["version"]
    correction = {"type": "SetHp", "combatant": served.friend, "hp": 1, "reason": "Owed"}
    fight.do("SettleDispute", dispute=first, verdict="overturned", reason="True", correction=correction)
    fight.do("Rewind", to_version=2, reason="Undo")
    fight.do("SettleDispute", dispute=first, verdict="overturned", reason="True")  # The rewind reopened it.
    fight.do("CloseFight")
    return fight.do("RaiseDispute", served.player, version=1, comment="Late")["version"]


ARGUED = [("dispute", "Late", 1), ("rewind", "Undo", 2), ("ruling", "Owed", None), ("dispute", "No", 2)]


def test_the_index_lists_the_newest_first_with_each_verdict(served):
    late = argue(served)
    page = index(served, served.player)
    assert outline(page) == ARGUED
    ruling, dispute = page["entries"][2:]
    assert (ruling["ruling"], ruling["combatant"], dispute["by"]["name"]) == ("SetHp", served.friend, "Mika")
    assert (dispute["settlement"]["verdict"], dispute["settlement"]["reason"]) == ("overturned", "True")
    assert "→ 1." in ruling["lines"][0] and ruling["notice"] == "rewound"
    assert dispute["lines"] and dispute["notice"] == "overturned"
    assert outline(index(served, open="true")) == ARGUED[:1]
    served.fight.do("SettleDispute", dispute=late, verdict="upheld", reason="It stands")
    assert outline(index(served, open="true")) == []


def test_the_index_is_filtered_and_paged(served):
    argue(served)
    fork = served.fork()
    fork.do("Undo", reason="What if")
    assert outline(index(served, fight=fork.id))[1:] == ARGUED[1:]
    assert [entry["in_fork"] for entry in index(served, kind="rewind")["entries"]] == [True, False]
    assert outline(index(served))[1:] == outline(index(served, served.player)) == ARGUED
    pages = [index(served, limit=2)]
    while pages[-1]["next"]:
        pages.append(index(served, limit=2, after=pages[-1]["next"]))
    assert [entry for page in pages for entry in page["entries"]] == index(served)["entries"]
    assert [len(page["entries"]) for page in pages] == [2, 2, 1]


def test_a_ruling_on_a_hidden_combatant_is_listed_for_players_only_after_disclosure(served):
    served.add_lurker()
    served.fight.do("SetHp", combatant=MARKER, hp=1, reason="Wounded")
    assert (len(index(served)["entries"]), index(served, served.player)["entries"]) == (1, [])
    served.fight.do("CloseFight")
    served.fight.do("DiscloseFight")
    assert index(served, served.player) == index(served)


def test_a_batch_is_listed_with_each_reason_that_the_reader_may_see(served):
    served.add_lurker()
    rulings = [
        {"type": "SetHp", "combatant": MARKER, "hp": 1, "reason": "The lurker bleeds"},
        {"type": "SetHp", "combatant": served.friend, "hp": 1, "reason": "A trap"},
    ]
    served.fight.do("Batch", commands=rulings)
    assert outline(index(served)) == [("ruling", "The lurker bleeds / A trap", None)]
    seen = index(served, served.player)
    assert outline(seen) == [("ruling", "A trap", None)]
    assert MARKER not in str(seen)


def test_a_rebuild_and_an_import_give_the_same_index(start_server):
    server = start_server()
    served = Served(Table(server), next(iter(RULESETS.values())))
    argue(served)
    before = index(served)
    rebuilt = ransen("rebuild", database_url=server.database_url)
    assert rebuilt.returncode == 0, rebuilt.stderr
    assert index(served) == before
    other = Table(server)
    ok(send_import(other, served.export()))
    assert outline(ok(other.gm.get(f"{other.path}/rulings"))) == ARGUED
