"""Picks the reader's language from an `Accept-Language` header (RFC 9110, section 12.5.4)."""

import re

from ransen.domain.kernel.base.glossary import Language

_RANGE = re.compile(r"\s*([a-z]+)(?:-[a-z0-9-]*)?\s*(?:;\s*q=([01](?:\.[0-9]{0,3})?)\s*)?")


def preferred_language(header: str) -> Language:
    """The first of ours with the highest weight. English if the header accepts none of them."""
    best, best_weight = Language.EN, 0.0
    for part in header.lower().split(","):
        if (found := _RANGE.fullmatch(part)) and found[1] in list(Language):
            weight = float(found[2] or 1)
            if weight > best_weight:
                best, best_weight = Language(found[1]), weight
    return best
