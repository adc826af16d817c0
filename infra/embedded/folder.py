"""The data folder: the embedded servers' files and sockets, and the secrets that the server makes."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from ransen.infra.embedded.process import EmbeddedError

# A socket's whole path must stay under about 100 bytes.
MAX_SOCKET_FOLDER_BYTES = 70


class DataFolder:
    def __init__(self, path: str | Path | None) -> None:
        self.path = Path(path).expanduser().resolve() if path else platformdirs.user_data_path("ransen")
        self.admin_token_file = self.path / "admin-token"

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise EmbeddedError(f"{self.path}: {error.strerror}. Choose another --data-dir.") from None
        if not os.access(self.path, os.W_OK):
            raise EmbeddedError(f"{self.path} is not writable. Choose another --data-dir.")

    def write_private(self, file: Path, content: bytes) -> None:
        """Write a file atomically. Only its owner can read it."""
        self.create()
        with tempfile.NamedTemporaryFile(dir=self.path, delete=False) as staged:
            staged.write(content)
            staged.flush()
            os.fsync(staged.fileno())
        Path(staged.name).replace(file)

    def secret(self, file: Path) -> str:
        """The secret in `file`, which is made if there is none."""
        if not file.exists() or not file.read_text().strip():
            self.write_private(file, f"{secrets.token_urlsafe(32)}\n".encode())
        return file.read_text().strip()

    @contextmanager
    def short_path(self) -> Iterator[Path]:
        """A path to the folder that sockets can use: short, and with no comma, which Postgres splits on."""
        if os.name != "posix" or (
            len(os.fsencode(self.path)) <= MAX_SOCKET_FOLDER_BYTES and "," not in str(self.path)
        ):
            yield self.path
            return
        with tempfile.TemporaryDirectory(prefix="ransen-", dir="/tmp") as private:
            link = Path(private, "data")
            link.symlink_to(self.path)
            yield link
