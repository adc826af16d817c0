"""The paces that a preview of a move names."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {"move": Words("move", "移動")}
