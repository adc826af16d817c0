"""A client for the Ransen combat server. `AsyncRansen` has the same methods as `Ransen`, to be awaited."""

from ransen_client.asynchronous import AsyncFight, AsyncRansen, AsyncTable
from ransen_client.blocking import Fight, Ransen, Table
from ransen_client.problems import Problem, Unreachable

__all__ = ["AsyncFight", "AsyncRansen", "AsyncTable", "Fight", "Problem", "Ransen", "Table", "Unreachable"]
