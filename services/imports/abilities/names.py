"""Compares abilities' names, whatever their width, their brackets or the spelling of a rank."""

import re

from ransen.domain.kernel.base.values import folded
from ransen.domain.kernel.model.abilities.templates import Template, Templates
from ransen.services.imports.typed import one_line

MAX_NAME_CHARS = 56

_BRACKETS = "《》〈〉【】［］[]「」"
_IGNORED = re.compile(r"[\s_・·《》〈〉【】\[\]「」()\-]+")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}
# A Roman numeral counts only after a space or a Japanese word, so that "Yeti" keeps its last letter.
_RANK = re.compile(r"(?:(?<![a-z])(i{1,3}|iv|v)|(?<![0-9])([1-5]))\)?(?=\s*(?:/|$))")
# A feat that is learned for one class or category, as in 武器習熟Ａ／ソード.
_FAMILY = re.compile(r"(mp軽減|武器習熟|防具習熟)[as]{0,2}/")


def bare(name: str) -> str:
    """The name without the brackets in which the books print it."""
    return one_line(name.strip().strip(_BRACKETS), MAX_NAME_CHARS)


def key_of(name: str) -> str:
    """The same for 鎧貫きⅡ, 《鎧貫きII》 and 鎧貫き２."""
    ranked = _RANK.sub(lambda rank: rank[2] or str(_ROMAN[rank[1]]), folded(bare(name)))
    return _IGNORED.sub("", ranked)


def _key_without_rank(name: str) -> str:
    return _IGNORED.sub("", _RANK.sub("", folded(bare(name))))


class TemplateFinder:
    def __init__(self, templates: Templates) -> None:
        self._by_key = {
            key_of(name): template
            for template in reversed(list(templates.values()))
            for name in (template.id, template.name, template.name_ja, *template.aliases)
            if template.section == "abilities"
        }

    def find(self, name: str, kind: str = "") -> Template | None:
        """Each rank of a feat has the same mechanism. So has each craft of a `kind`, such as 練技."""
        keys = (key_of(name), _key_without_rank(name))
        found = next((self._by_key[key] for key in keys if key in self._by_key), None)
        if found is None and (family := _FAMILY.match(key_of(name))):
            found = self._by_key.get(family[1])
        return found or self._by_key.get(key_of(kind))
