"""The installed rulesets, by id. Each is an entry point of its package, the built-in ones too."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points

from ransen.domain.kernel.engine.ruleset import Ruleset

GROUP = "ransen.rulesets"


class BadRuleset(RuntimeError):
    """An installed package registers a ruleset that cannot be used."""


class InstalledRulesets(Mapping[str, Ruleset]):
    """A ruleset is imported when it is first asked for, so its own modules may import `ransen`."""

    def __init__(self) -> None:
        self._loaded: dict[str, Ruleset] = {}

    def __getitem__(self, ruleset_id: str) -> Ruleset:
        if ruleset_id not in self._loaded:
            self._loaded[ruleset_id] = _load(self._entries[ruleset_id])
        return self._loaded[ruleset_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    @cached_property
    def _entries(self) -> dict[str, EntryPoint]:
        """The built-in rulesets come first."""
        found: dict[str, EntryPoint] = {}
        for entry in sorted(entry_points(group=GROUP), key=lambda it: (_package(it) != "ransen", it.name)):
            if (first := found.setdefault(entry.name, entry)) is not entry:
                packages = f"{_package(first)} and {_package(entry)}"
                raise BadRuleset(f"Both {packages} register the ruleset {entry.name!r}. Uninstall one.")
        if not found:
            raise BadRuleset("No ruleset is registered. Install Ransen again; in a checkout, run `uv sync`.")
        return found


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def _load(entry: EntryPoint) -> Ruleset:
    about = f"The ruleset {entry.name!r} of the package {_package(entry)}"
    try:
        ruleset = entry.load()
    except Exception as error:
        raise BadRuleset(f"{about} cannot be imported ({error!r}). Upgrade or uninstall it.") from error
    if not isinstance(ruleset, Ruleset) or ruleset.id != entry.name:
        raise BadRuleset(f"{about} must be a `ransen.Ruleset` whose `id` is the name of its entry point.")
    return ruleset


RULESETS: Mapping[str, Ruleset] = InstalledRulesets()
