"""What a commit changed, beyond a combatant's own numbers."""

from ransen.domain.explain.changes import changes
from ransen.domain.explain.voice import Language, Voice
from tests.domain.sword_world.abilities.table import FIST, attack, table, use

HYDRA = {"main_part": {"id": "p", "name": "Head"}, "parts": [{"id": "q", "name": "Tail", "hp": 20}]}


def changed_by(given, play):
    before = given.fight
    play()
    voice = Voice(given.ruleset, Language.EN, (given.fight, before), for_gm=True)
    return [each.text for each in changes(voice, before, given.fight, for_gm=True)]


def test_a_wound_to_a_further_part_is_a_change():
    given = table("A a", A={"weapons": [FIST | {"accuracy": 30}]}, a=HYDRA)
    assert changed_by(given, lambda: attack(given, "A", "a", 3, 4, part="q")) == ["a (Tail): HP 20 → 14"]


def test_a_counter_and_a_lasting_effect_are_changes():
    glow = {
        "id": "glow",
        "name": "Glow",
        "counters": [{"id": "sparks", "name": "Sparks", "start": 2}],
        "cost": [{"resource": "counter:sparks", "amount": 1}],
        "effects": [{"type": "attach"}],
        "lasting": {"modifiers": [{"stat": "evasion", "value": 1}]},
    }
    given = table("A a", glow, A={"abilities": ["glow"]})
    sparks, effects = changed_by(given, lambda: use(given, "A", "glow"))
    assert sparks == "A: Sparks 2 → 1"
    assert effects.endswith("→ Glow")


def test_a_player_reads_a_concealed_part_by_its_place():
    given = table("A a", a=HYDRA)
    voices = (Voice(given.ruleset, Language.EN, (given.fight,), for_gm) for for_gm in (False, True))
    assert [voice.about(["A", "a"]).thing("q") for voice in voices] == ["2", "Tail"]
