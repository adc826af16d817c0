"""The reasons that the page fills in for a GM who types none. Each reader gets them in their language."""

import re

from ransen.domain.kernel.base.glossary import Language, Words

# Commits hold these as text, in the GM's language. Rewording one leaves its earlier uses untranslated.
GMS_RULING = Words("GM's ruling", "GM の裁定")
USUAL_REASONS = (
    GMS_RULING,
    Words("Taken back", "操作の取り消し"),
    Words("Placed by the GM", "GM による配置"),
    Words("Placed in Owlbear Rodeo", "Owlbear Rodeo で配置"),
    Words("Moved onto the new map", "新しいマップへの移動"),
    Words("By the roll of #{version}", "#{version} のロールによる"),
)
_BY_TEXT = {text: words for words in USUAL_REASONS for text in (words.en, words.ja)}
_VERSION = re.compile(r"(?<=#)[0-9]+")
_SLOT = "{version}"


def reason_in(language: Language, reason: str) -> str:
    """A reason that the GM wrote is returned unchanged."""
    words = _BY_TEXT.get(_VERSION.sub(_SLOT, reason))
    if words is None:
        return reason
    version = _VERSION.search(reason)
    return language.of(words).replace(_SLOT, version[0]) if version else language.of(words)
