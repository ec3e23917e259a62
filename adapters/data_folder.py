"""The folder in which a server keeps its database, its secret and its letters."""

import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bottlepost.adapters.settings import CannotStart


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

    def secret(self) -> str:
        """Made once. A new one would void every letter that has been sent."""
        file = self.path / "secret"
        if not file.exists():
            # Linked into place whole, so that neither a crash nor a second server leaves half.
            with tempfile.NamedTemporaryFile("w", dir=self.path) as draft:
                print(secrets.token_hex(32), file=draft, flush=True)
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    file.hardlink_to(draft.name)
        if secret := file.read_text(errors="replace").strip():
            return secret
        raise CannotStart(f"{file} is empty. Restore it, or delete it to void all letters sent.")
