"""The errors with which the rules reject a command. `wording.py` shows how one is declared."""

from ransen.domain.kernel.base.values import RollRequest
from ransen.domain.kernel.base.wording import WordedError


class Refusal(WordedError):
    """Rejects a command, which then changes nothing. It says why and what to do, and reveals no secret."""

    roll: RollRequest | None = None


class NotAllowed(Refusal):
    """Refused for who sent it, whatever the rules would say."""
