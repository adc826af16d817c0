"""A simulation's result, laid out for a terminal."""

from collections.abc import Iterator
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from ransen import Fight
from ransen.domain.explain.plain_text import one_line
from ransen.domain.tactics.deadlocks.hindrances import Hindrance

Json = dict[str, Any]

BAR_WIDTH = 40
CHANCES = {
    "The friendly side wins": ("chances", "friendly"),
    "The hostile side wins": ("chances", "hostile"),
    "Nobody wins": ("chances", "none"),
    "A PC falls": ("risks", "pc_falls"),
    "A PC dies": ("risks", "pc_dies"),
}
HOLDOUTS = {
    "left_standing": "Still standing",
    "left_out": "Hidden, and left out",
    "revealed": "Hidden, and revealed last",
}
HINDRANCES = {
    Hindrance.HIDDEN: "is hidden, so nobody attacks it",
    Hindrance.NO_ATTACK: "has nothing to attack with",
    Hindrance.OUT_OF_REACH: "has no way to reach a foe",
    Hindrance.CANNOT_ACT: "is unable to act",
    Hindrance.SEES_NO_FOE: "sees no foe",
    Hindrance.STAYS_PUT: "stays put, with no foe in reach",
    Hindrance.CANNOT_HARM: "can hardly harm its foes",
    Hindrance.IDLE: "makes no attack, perhaps for lack of MP, ammunition or room",
    Hindrance.NONE: "could still fight",
}


def print_result(result: Json) -> None:
    console, reports = _console(), [result, *result["variants"]]
    names = ["As it stands", *(one_line(each["name"]) for each in result["variants"])]
    console.print(
        f"{result['runs']:,} runs from version {result['at']}, with the seed {one_line(str(result['seed']))}."
    )
    if balance := result["balance"]:
        names[-1] = f"{balance['by']}={balance['value']}"
        verdict = "Nearest" if balance["in_range"] else "Out of reach. Nearest"
        verdict = verdict if balance["near"] else "No value comes near. Nearest"
        console.print(
            f"{verdict} to {balance['chance']:.0%} for {balance['risk']}: {names[-1]} (now {balance['was']})"
            f" for {one_line(', '.join(balance['combatants']))}."
        )
    summary = _table("With 95% intervals", *names)
    for label, (section, key) in CHANCES.items():
        summary.add_row(label, *(_chance(each[section][key]) for each in reports))
    summary.add_row(
        "Rounds", *("{value:.1f} ({low:.1f} to {high:.1f})".format(**it["rounds"]) for it in reports)
    )
    for kind in result["examples"]:
        summary.add_row(f"The {kind} run", *(str(each["examples"][kind]["run"]) for each in reports))
    console.print(summary)
    for name, report in zip(names, reports, strict=True):
        console.print(_combatants(name, report), _rounds(report))
        for line in _holdouts(report, result["max_rounds"]):
            console.print(one_line(line))
        for each in report["reminders"]:
            how = "Played only in part" if each["partly"] else "Only a reminder, so not played"
            console.print(one_line(f"{how}: {each['name']} ({', '.join(each['combatants'])})"))


def print_win_chances(chances: Json, fight: Fight) -> None:
    console, table = _console(), _table("Version", "Round", "The friendly side wins", "")
    for moment in chances["moments"]:
        bar = "#" * round(BAR_WIDTH * moment["chance"]["value"])
        table.add_row(str(moment["version"]), str(moment["round"]), _chance(moment["chance"]), bar)
    console.print(table)
    for swing in chances["turning_points"]:
        change = f"{swing['before']['value']:.0%} to {swing['after']['value']:.0%}"
        headline = one_line(fight.explain(swing["version"])["headline"])
        console.print(f"Turning point at {swing['version']}, {change}: {headline}")
    if not chances["turning_points"]:
        console.print("No single commit clearly changed the chance.")


def _holdouts(report: Json, max_rounds: int) -> Iterator[str]:
    if report["stalled"]:
        yield f"{report['stalled']:,} runs were stopped, since nothing could change any more."
    if at_limit := report["cut_off"] - report["stalled"]:
        yield f"{at_limit:,} runs were cut off after {max_rounds} rounds."
    for field, heading in HOLDOUTS.items():
        for each in report[field]:
            yield f"{heading} in {each['runs']:,} runs: {each['name']} {HINDRANCES[each['hindrance']]}."


def _console() -> Console:
    """Names are users' text, so nothing is read as markup."""
    return Console(markup=False, emoji=False, highlight=False)


def _table(*heads: str) -> Table:
    return Table(*heads, box=box.SIMPLE_HEAD, pad_edge=False)


def _chance(estimate: Json) -> str:
    return f"{estimate['value']:.1%} ({100 * estimate['low']:.1f} to {100 * estimate['high']:.1f})"


def _combatants(name: str, report: Json) -> Table:
    table = _table(name, "Falls", "Dies", "Deals", "Takes", "Spends")
    for each in report["combatants"]:
        amounts = {it["resource"]: round(it["amount"]["value"], 1) for it in each["spent"]}
        spent = ", ".join(f"{amount:.1f} {resource}" for resource, amount in amounts.items() if amount)
        chances = (f"{each[key]['value']:.1%}" for key in ("falls", "dies"))
        damage = (f"{each[key]['value']:.1f}" for key in ("damage_dealt", "damage_taken"))
        table.add_row(one_line(each["name"]), *chances, *damage, one_line(spent))
    return table


def _rounds(report: Json) -> Table:
    table = _table("Ends in round", "Runs", "")
    counts = {each["round"]: sum(each["wins"].values()) for each in report["by_round"]}
    for number, count in counts.items():
        table.add_row(str(number), f"{count:,}", "#" * round(BAR_WIDTH * count / max(counts.values())))
    return table
