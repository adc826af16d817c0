"""The `code`s of problem documents, read from the source that raises them, so the list cannot go stale."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.wording import REASONS
from ransen.services.base.errors import Failure, Unprocessable

PACKAGES = ("ransen.api", "ransen.domain", "ransen.infra", "ransen.services")


@cache
def codes_by_status() -> dict[int, list[str]]:
    failures = {kind.__name__: kind for kind in _with_subclasses(Failure)}
    codes = defaultdict(set)
    for kind in failures.values():
        codes[kind.status].add(kind.code)
    for reason in REASONS:
        codes[getattr(reason.kind, "status", 403 if reason.code == "forbidden" else 422)].add(reason.code)
    for name, call in _calls():
        if name == Refusal.__name__:
            codes[Unprocessable.status].update(_code_of(call, place=0))
        elif name in failures:
            codes[failures[name].status].update(_code_of(call, place=1))
    return {status: sorted(codes[status]) for status in sorted(codes)}


def _with_subclasses(kind: type[Failure]) -> Iterator[type[Failure]]:
    yield kind
    for subclass in kind.__subclasses__():
        yield from _with_subclasses(subclass)


def _calls() -> Iterator[tuple[str, ast.Call]]:
    for package in PACKAGES:
        spec = find_spec(package)
        assert spec is not None and spec.origin is not None
        for path in Path(spec.origin).parent.rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    yield node.func.id, node


def _code_of(call: ast.Call, place: int) -> list[str]:
    given = [*call.args[place : place + 1], *(each.value for each in call.keywords if each.arg == "code")]
    return [each.value for each in given if isinstance(each, ast.Constant) and isinstance(each.value, str)]
