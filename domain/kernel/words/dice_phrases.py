"""How the events of physical dice are told."""

from ransen.domain.kernel.base.glossary import Words

PHRASES = {
    "FacesUnused": (
        Words("Not needed, and so not used: {faces}.", "次の出目は必要がなく、使われなかった：{faces}。"),
    ),
}
