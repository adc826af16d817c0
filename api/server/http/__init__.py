"""How a declared route is served: access, reading the request, replies and errors."""
