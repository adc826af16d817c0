"""Ransen, a combat referee for tabletop RPGs. `Fight` plays one in this process."""

from ransen.domain.kernel.base.refusal import Refusal
from ransen.fight import Fight
from ransen.services.audit.log_file import BadLog
from ransen.services.base.errors import Malformed

__all__ = ["BadLog", "Fight", "Malformed", "Refusal"]
