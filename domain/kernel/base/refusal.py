"""How the rules say no. `wording.py` shows how a refusal is declared."""

from ransen.domain.kernel.base.values import RollRequest
from ransen.domain.kernel.base.wording import WordedError


class Refusal(WordedError):
    """A command that changes nothing. It says why and what to do instead, and tells no secret."""

    roll: RollRequest | None = None

    def __init__(self, code: str, detail: str, rule: str | None = None, roll: RollRequest | None = None):
        super().__init__(code, detail)
        self.rule = rule
        self.roll = roll


class NotAllowed(Refusal):
    """Refused for who sent it, whatever the rules would say."""

    def __init__(self, detail: str) -> None:
        super().__init__("forbidden", detail)
