"""What a table remembers over a restart, and is no part of its campaign. It lies beside the keys."""

from contextlib import suppress
from typing import Generic, TypeVar

from msgspec import DecodeError, json

from ledger.store import disk
from ledger.table.keys import digest, folder_for, write_privately

_Kept = TypeVar("_Kept")


class Note(Generic[_Kept]):
    """One value of one campaign's. If it cannot be stored, it lasts for this run."""

    def __init__(self, topic: str, campaign: str, kind: type[_Kept]) -> None:
        self._path, self.value = folder_for("tables") / f"{digest(campaign)}-{topic}.json", kind()
        with suppress(OSError, DecodeError):
            self.value = json.decode(self._path.read_bytes(), type=kind)

    def save(self) -> None:
        with suppress(OSError):
            disk.move_over(write_privately(self._path.parent, json.encode(self.value)), self._path)
