"""Nobody learns a die before it is rolled, or a seed before it is revealed."""

import json

from tests.support.client import ok
from tests.support.served import MARKER, send_import

# Two honest rolls of these agree once in 10^30.
MANY_DICE = "10D1000"


def faces(receipt):
    return receipt["rolls"][0]["faces"]


def all_that_is_told(served, by):
    fight, head = served.fight, served.fight.read()["version"]
    texts = [served.text(part, by) for part in ("", "/grid", "/commits", "/statistics")]
    for lang in ("en", "ja"):
        parts = ["/log", "/transcript", *(f"/commits/{v}/explanation" for v in range(1, head + 1))]
        texts += [served.text(part, by, lang=lang) for part in parts]
    texts += [by.get(f"{fight.path}/export", audience=audience).text for audience in ("gm", "table")]
    texts += [by.get(f"{served.table.path}/{part}").text for part in ("rulings", "fights")]
    texts.append(fight.send({"type": "EndTurn", "actor": "nobody"}, by).text)
    with fight.stream(by, after=0, view="true") as feed:
        texts += [json.dumps(next(feed)) for _ in range(head)]
    return "\n".join(texts)


def test_only_the_gm_goes_back_and_only_with_a_reason(served):
    for command in ({"type": "Rewind", "to_version": 1}, {"type": "Redo", "version": 2}):
        tries = [({"reason": "Please"}, served.player), ({}, served.gm), ({"reason": " "}, served.gm)]
        assert [served.fight.send(command | more, by).status_code for more, by in tries] == [403, 400, 422]


def test_dice_that_a_rewind_abandons_are_never_rolled_again(served):
    first = served.fight.do("RollDice", formula=MANY_DICE)
    served.fight.do("Rewind", to_version=first["version"] - 1, reason="Again")
    second = served.fight.do("RollDice", formula=MANY_DICE)
    assert faces(second) != faces(first)
    assert second["rolls"][0]["index"] == first["rolls"][0]["index"] + 10
    assert served.full(first["version"])["rolls"] == first["rolls"]


def test_a_fork_shows_no_die_and_no_seed_of_its_parent(served):
    fork = served.fork(at=served.fight.read()["version"])
    tried = faces(fork.do("RollDice", formula=MANY_DICE))
    revealed = fork.do("CloseFight")["events"][0]
    assert faces(served.fight.do("RollDice", formula=MANY_DICE)) != tried
    assert served.fight.do("CloseFight")["events"][0]["open"] != revealed["open"]


def test_a_preview_or_a_refusal_shows_and_draws_no_die(served):
    before, roll = served.fight.do("RollDice", formula="1D6"), {"type": "RollDice", "formula": MANY_DICE}
    preview = served.gm.post(f"{served.fight.path}/preview", roll)
    refusal = served.fight.send(roll | {"secret": True}, served.player)
    stale = served.fight.send(roll, expected_version=1)
    assert (preview.status_code, refusal.status_code, stale.status_code) == (200, 403, 409)
    assert "faces" not in preview.text + refusal.text + stale.text
    assert ok(served.fight.send(roll))["rolls"][0]["index"] == before["rolls"][0]["index"] + 1


def test_a_seed_is_nowhere_until_it_is_revealed_and_the_secret_one_waits_for_disclosure(served, server):
    served.play(4)
    served.fight.do("RollDice", formula="1D6", secret=True)
    early = all_that_is_told(served, served.gm) + send_import(served.table, served.export()[:-9]).text
    old = served.fight.do("RotateSeed")["events"][0]
    between = all_that_is_told(served, served.gm)
    new = served.fight.do("CloseFight")["events"][0]
    late = all_that_is_told(served, served.player)
    assert old["secret"] in between and old["open"] in late and new["open"] in late
    for name in ("open", "secret"):
        assert old[name] not in early and new[name] not in early + between
        assert old[name] not in server.log and new[name] not in server.log
    assert old["secret"] not in late and new["secret"] not in late
    served.fight.do("DiscloseFight")
    assert new["secret"] in all_that_is_told(served, served.player)


def test_a_hidden_combatant_is_in_nothing_that_a_player_is_told(served):
    joined = served.add_lurker()["version"]
    served.fight.do("SetHp", combatant=MARKER, hp=1, reason=MARKER)
    served.fight.do("RollDice", formula="1D6", secret=True, label=MARKER)
    served.fight.do("Rewind", to_version=joined, reason="Again")
    served.fight.do("Remove", combatant=MARKER)
    assert MARKER in served.text("/transcript")
    assert MARKER not in all_that_is_told(served, served.player)
