"""The static files: the table's page, the API reference, the JavaScript client and the Owlbear extension."""

import gzip
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

from cachetools.func import ttl_cache

API = Path(__file__).parents[1]
# A file that is edited while the server runs is served within this time.
RESCAN_S = 1
MAX_FILES = 1024

# Not from `mimetypes`, which on Windows takes whatever the registry says.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}


class StaticFile:
    def __init__(self, content: bytes, media_type: str) -> None:
        self.content = content
        self.media_type = media_type
        self.digest = sha256(content).hexdigest()[:32]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Site:
    """The files by their URLs. Only these are served, so no path can reach another file.

    The table's page links to the others below `prefix`. It changes with any file's content, so a browser
    may keep for good whatever it gets there.
    """

    def __init__(self, files: dict[str, StaticFile]) -> None:
        digest = sha256("".join(url + file.digest for url, file in files.items()).encode()).hexdigest()
        self.prefix = f"/static/{digest[:16]}"
        self.files = files | {"/": self._table_page(files), "/docs": files["/web/reference/index.html"]}

    def _table_page(self, files: dict[str, StaticFile]) -> StaticFile:
        """It names every module, or the browser would find them one import at a time."""
        links = "".join(
            f'  <link rel="modulepreload" href="{url[1:]}">\n  '
            for url in files
            if url.endswith(".js") and url.startswith(("/web/", "/clients/js/")) and "/reference/" not in url
        )
        page = files["/web/index.html"].content.decode().replace("</head>", f"{links}</head>")
        for attribute in ('href="', 'src="'):
            page = page.replace(attribute, f"{attribute}{self.prefix[1:]}/")
        return StaticFile(page.encode(), MEDIA_TYPES[".html"])


@ttl_cache(maxsize=1, ttl=RESCAN_S)
def site() -> Site:
    found = sorted([*(API / "web").rglob("*"), *(API / "clients").glob("*/**/*")])
    return Site(
        {
            f"/{path.relative_to(API).as_posix()}": _read(path, path.stat().st_mtime_ns)
            for path in found
            if path.suffix in MEDIA_TYPES
        }
    )


@lru_cache(maxsize=MAX_FILES)
def _read(path: Path, _modified_ns: int) -> StaticFile:
    return StaticFile(path.read_bytes(), MEDIA_TYPES[path.suffix])
