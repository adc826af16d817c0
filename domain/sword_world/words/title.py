"""The ruleset's own name, as the page shows it."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {"ruleset_name": Words("Sword World on a grid", "ソード・ワールド（マス目戦闘）")}
