"""Leases among the processes of one machine: locks on files, which end with their process."""

import threading
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bottlepost.services.store.ports import Unavailable


class FileLeases:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._held: dict[str, BaseFileLock] = {}

    def take(self, key: str) -> bool:
        with self._lock:
            if key in self._held or (lock := self._locked(key)) is None:
                return False
            self._held[key] = lock
            return True

    def holds(self, key: str) -> bool:
        return key in self._held

    def drop(self, key: str) -> None:
        with self._lock:
            if lock := self._held.pop(key, None):
                lock.release()

    def is_taken(self, key: str) -> bool:
        with self._lock:
            if key in self._held or (lock := self._locked(key)) is None:
                return True
            lock.release()
            return False

    def close(self) -> None:
        for key in list(self._held):
            self.drop(key)

    def _locked(self, key: str) -> BaseFileLock | None:
        # Games share files by the first letter of their ids, so that the files are few.
        kind, _, item = key.partition(":")
        lock = FileLock(self._folder / f"{kind}{item[:1] and '-'}{item[:1]}", thread_local=False)
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            lock.acquire(blocking=False)
        except Timeout:
            return None
        except OSError as error:
            raise Unavailable(f"cannot use {self._folder}: {error.strerror}") from None
        return lock
