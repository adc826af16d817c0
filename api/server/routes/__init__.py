"""Every HTTP route of the API. A route is served once a module in these folders declares it."""

from importlib import import_module
from pkgutil import iter_modules

from ransen.api.server.http.route import Route

# In the order that the API reference shows them.
FOLDERS = ("tables", "fights", "audit", "server")


def _routes_in(folder: str) -> list[Route]:
    package = import_module(f"{__name__}.{folder}")
    # The module that is named after its folder comes first.
    names = sorted((each.name for each in iter_modules(package.__path__)), key=lambda name: name != folder)
    modules = [import_module(f"{package.__name__}.{name}") for name in names]
    return [
        declared
        for module in modules
        for declared in vars(module).values()
        if isinstance(declared, Route) and declared.handler.__module__ == module.__name__
    ]


ROUTES = [declared for folder in FOLDERS for declared in _routes_in(folder)]
