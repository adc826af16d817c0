"""How the rules say no."""

from ransen.domain.kernel.base.values import RollRequest


class Refusal(Exception):
    """A command that changes nothing. `detail` says why and what to do instead, and tells no secret."""

    def __init__(self, code: str, detail: str, rule: str | None = None, roll: RollRequest | None = None):
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.rule = rule
        self.roll = roll


class NotAllowed(Refusal):
    """Refused for who sent it, whatever the rules would say."""

    def __init__(self, detail: str) -> None:
        super().__init__("forbidden", detail)
