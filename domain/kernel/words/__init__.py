"""The words that every ruleset has. A ruleset's own are laid over them."""

from ransen.domain.kernel.base.glossary import gather

SHARED = gather(__name__)
