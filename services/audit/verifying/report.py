"""What a verification confirmed, and what it could not check."""

from collections.abc import Iterator
from dataclasses import dataclass

from ransen.services.audit.log_file import Header
from ransen.services.audit.verifying.dice_check import DiceCount
from ransen.services.audit.verifying.rules_check import RulesCount


@dataclass(frozen=True)
class Report:
    """`kept` has the versions of the hashes that players kept. The table's export has no `rules`."""

    header: Header
    kept: list[int]
    dice: DiceCount
    rules: RulesCount | None

    def checked(self) -> Iterator[str]:
        yield f"The hash chain of {_many(self.header.commits, 'commit')}, to the head {self.header.head}."
        for version in self.kept:
            yield f"The hash that you kept is that of commit {version}: nothing up to it has changed."
        if self.dice.checked:
            yield f"{_dice(self.dice.checked)}, against the revealed seeds."
        if self.rules is not None and self.rules.same:
            yield f"{_many(self.rules.same, 'command')}, decided again with the same result."
        if self.rules is not None and self.rules.older:
            older = _many(self.rules.older, "command")
            yield f"{older} of an earlier version, decided again with the same rolls and the same state."

    def unchecked(self) -> Iterator[str]:
        yield from self._unchecked_dice()
        if self.rules is None:
            yield "Secret dice, and what the rules made of each die: only the GM's export holds those."
            return
        for version, how in self.rules.differences.items():
            yield f"Commit {version}, of an earlier version, would now come out differently: {how}."
        if more := self.rules.differing - len(self.rules.differences):
            yield f"{_many(more, 'later commit')} would also come out differently."

    def _unchecked_dice(self) -> Iterator[str]:
        dice = self.dice
        if dice.live:
            yield f"{_dice(dice.live)} of seeds not revealed yet. RotateSeed or CloseFight reveals them."
        for version, count in dice.abandoned.items():
            yield (
                f"{_dice(count)} before commit {version}, which replaced their seeds without revealing them. "
                "Only a fork or an import does that: verify the original fight."
            )
        if dice.supplied:
            yield f"{_dice(dice.supplied)} that people supplied. The log shows only who gave each face."
        if dice.redone:
            yield f"{_dice(dice.redone)} that the GM kept or changed in a redo, which no seed gave again."


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count:,} dice"
