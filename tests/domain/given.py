"""The rule tests use the public test kit."""

from ransen.testing import GM, NOON, OTHER_PLAYER, PLAYER, SPECTATOR, Given, marks, only, plain, types

__all__ = ["GM", "NOON", "OTHER_PLAYER", "PLAYER", "SPECTATOR", "Given", "marks", "only", "plain", "types"]
