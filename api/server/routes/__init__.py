"""Every HTTP route of the API."""

from importlib import import_module

from ransen.api.server.http.route import Route

MODULES = [
    "health",
    "metrics",
    "tables",
    "seats",
    "server",
    "feeds",
    "webhooks",
    "schemas",
    "rulesets",
    "content",
    "fights",
    "commands",
    "history",
    "files",
    "pictures",
    "library",
    "pieces",
    "explanations",
    "copies",
    "rulings",
]

ROUTES = [
    declared
    for name in MODULES
    for declared in vars(import_module(f"{__name__}.{name}")).values()
    if isinstance(declared, Route)
]
