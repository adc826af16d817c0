"""Splits a monster's `skills` text into its abilities: `●` opens a part, and a mark opens a heading."""

import re
from dataclasses import dataclass, field

from ransen.services.base.errors import TooLarge
from ransen.services.imports.abilities.draft import normal, storable
from ransen.services.imports.abilities.names import bare

MAX_SKILLS = 200
MAX_HEADING_CHARS = 300

# ▽ and ▼ are version 2.0's: on a condition, and on a condition by choice.
MARKS = {
    "passive": r"\[常\]|\[条\]|\[選\]|[○◯〇▽▼]",
    "major": r"\[主\]|[＞▶►〆]",
    "minor": r"\[補\]|>>|[≫»☆⏩]",
    "declared": r"\[宣\]|[🗨💬□☐☑]",
    "opening": r"\[準\]|△",
}
MARK = "(?:" + "|".join(MARKS.values()) + ")[\ufe0e\ufe0f]?"
_HEADING = re.compile(rf"((?:{MARK} ?){{1,5}})(.*)")
_NEXT_HEADING = re.compile(rf"[、,]\s*(?={MARK})")
# What follows a slash is a figure, and not the rest of a name such as 魔法拡大／数.
_FIGURES = re.compile(r"[/／](?=\s*(?:[0-9０-９]|必中|魔力|任意|なし|生命|精神|回避))")

TOO_MANY_SKILLS = TooLarge.declare(
    "too_large", "The monster has over {limit} abilities.", "魔物の特殊能力が {limit} 個を超えています。"
)


@dataclass
class Skill:
    """`part` is the text after the last `●`. `figures` follow the name, as `7(14)/生命抵抗力` does."""

    name: str
    uses: list[str]
    part: str
    heading: str
    figures: str = ""
    lines: list[str] = field(default_factory=list)

    @property
    def prose(self) -> str:
        return storable("\n".join(self.lines))

    @property
    def text(self) -> str:
        return storable("\n".join([self.heading, *self.lines]))


def split_skills(text: str, untitled: str) -> list[Skill]:
    """Text that stands under no heading becomes a skill with the name `untitled`."""
    skills: list[Skill] = []
    part, lines = "", None
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("●"):
            part, lines = line[1:MAX_HEADING_CHARS].strip(), None
        elif headed := _headings(line, part):
            skills += headed
            lines = headed[-1].lines
        elif lines is None:
            skills.append(Skill(part or untitled, [], part, "", lines=(lines := [line])))
        else:
            lines.append(line)
        if len(skills) > MAX_SKILLS:
            raise TOO_MANY_SKILLS(limit=MAX_SKILLS)
    return skills


def _headings(line: str, part: str) -> list[Skill]:
    if len(line) > MAX_HEADING_CHARS or not _HEADING.match(line):
        return []
    skills = []
    for heading in _NEXT_HEADING.split(line):
        marks, rest = _HEADING.findall(heading)[0]
        uses = [use for use, pattern in MARKS.items() if re.search(pattern, marks)]
        title, *figures = _FIGURES.split(rest, maxsplit=1)
        if figures:
            skills.append(Skill(bare(title), uses, part, heading, normal(figures[0])))
        else:
            skills += [Skill(bare(name), uses, part, marks + name) for name in title.split("、")]
    return [skill for skill in skills if skill.name]
