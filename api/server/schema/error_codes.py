"""The `code`s of problem documents, from their declarations."""

from collections import defaultdict

from ransen.api.server.http.problems import status_of
from ransen.domain.kernel.base.wording import REASONS


def codes_by_status() -> dict[int, list[str]]:
    codes = defaultdict(set)
    for reason in REASONS:
        codes[status_of(reason.kind)].add(reason.code)
    return {status: sorted(codes[status]) for status in sorted(codes)}
