"""The words for what an import puts on a sheet."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {
    "schools": Words("Schools and their levels", "魔法の系統とレベル"),
    "carried_abilities": Words("Abilities that the sheet defines", "シートに付属する能力"),
}
