"""The folder in which a server keeps its database, its secret and its letters."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bottlepost.adapters.config.settings import CannotStart


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "bottlepost.sqlite"

    @property
    def letters(self) -> Path:
        return self.path / "letters"

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    @property
    def secret_file(self) -> Path:
        return self.path / "secret"

    @property
    def has_secret(self) -> bool:
        return self.secret_file.exists()

    def secret(self) -> str:
        """Made once. A new one would void every letter that has been sent."""
        file = self.secret_file
        if not self.has_secret:
            # Linked into place whole, so that neither a crash nor a second server leaves half.
            with self._drafted(secrets.token_hex(32)) as draft, suppress(FileExistsError):
                file.hardlink_to(draft)
        if secret := file.read_text(errors="replace").strip():
            return secret
        raise CannotStart(f"{file} is empty. Restore it, or delete it to void all letters sent.")

    def set_secret(self, secret: str) -> None:
        with self._drafted(secret) as draft:
            draft.replace(self.secret_file)

    @contextmanager
    def _drafted(self, text: str) -> Iterator[Path]:
        self.create()
        with tempfile.NamedTemporaryFile("w", dir=self.path, delete=False) as draft:
            print(text, file=draft, flush=True)
            os.fsync(draft.fileno())
        try:
            yield Path(draft.name)
        finally:
            Path(draft.name).unlink(missing_ok=True)
