"""Puts the services of one process together, over any ports."""

from ransen.services.assembly.inputs import Ports
from ransen.services.assembly.services import Services

__all__ = ["Ports", "Services"]
