"""An Elona combatant as the piece of a chat-based tabletop."""

from ransen.domain.elona.views.views import FighterView
from ransen.domain.elona.words.terms import SKILLS
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice.formula import parse
from ransen.domain.kernel.model.pieces import Card, PieceRules, Stat

SPEED = Stat("speed", Words("Speed", "速度"), 0, 900, required=True)
DV = Stat("dv", Words("DV", "DV"), least=0)
PV = Stat("pv", Words("PV", "PV"), least=0)
LEVEL = Stat("level", Words("Level", "レベル"), least=0)
STATS = (SPEED, DV, PV, LEVEL, *(Stat(f"skills.{skill}", words) for skill, words in SKILLS.items()))


def card(fighter: FighterView) -> Card:
    """Speed, DV and PV are as they stand, with what is worn."""
    sheet = fighter.sheet
    assert sheet is not None
    numbers = {SPEED: fighter.speed, DV: fighter.dv, PV: fighter.pv, LEVEL: sheet.level}
    skills = {SKILLS[skill].ja if skill in SKILLS else skill: value for skill, value in sheet.skills.items()}
    checks = [f"1D100<={value} {label}" for label, value in skills.items()]
    blows = [f"{parse(weapon.damage)} ダメージ／{weapon.name or weapon.id}" for weapon in fighter.weapons]
    return Card(
        numbers=skills | {stat.words.ja: value for stat, value in numbers.items()},
        palette=(*checks, *blows),
        initiative=fighter.initiative,
    )


PIECES = PieceRules(STATS, card)
