"""The GM's key and each seat's, which outlive a restart. They lie in the user's state folder, a file for each."""

import errno
import os
import secrets
from hashlib import sha256
from hmac import compare_digest
from pathlib import Path

from ledger.store import disk
from ledger.store.errors import StoreError

_GM, _SHARED = "gm", "shared screen"
_SHORTEST = 32
_LASTING_TROUBLES = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC, errno.ENOTDIR, errno.EEXIST, errno.ENOENT)


def _same(given: str, key: str) -> bool:
    return compare_digest(given.encode(errors="replace"), key.encode())


def folder_for(what: str) -> Path:
    return disk.users_folders().user_state_path / what


def write_privately(folder: Path, data: bytes) -> Path:
    """To a draft, which only this user can read."""
    draft = folder / f".{secrets.token_hex(6)}"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        disk.sync(file.fileno())
    return draft


class Keys:
    """Each is read anew when it is used, so that one that another run has replaced stops working here too."""

    def __init__(self) -> None:
        self.folder = folder_for("keys")
        self.trouble = ""  # why they could not be stored
        self._unstored: dict[str, str] = {}
        self._seats: dict[str, str] = {}  # the characters whose keys have been asked for, by file

    def gm(self) -> str:
        return self._key(_GM)

    def seat(self, campaign: str, who: str) -> str:
        name = self._name_of(campaign, who)
        self._seats[name] = who
        return self._key(name)

    def shared(self, campaign: str) -> str:
        """The shared screen's, which it needs only behind a public address."""
        return self._key(self._name_of(campaign, _SHARED))

    def is_the_shared_screens(self, campaign: str, given: str | None) -> bool:
        return given is not None and _same(given, self.shared(campaign))

    def is_the_gms(self, given: str | None) -> bool:
        return given is not None and _same(given, self.gm())

    def seat_of(self, given: str | None) -> str | None:
        if given is None:
            return None
        return next((who for name, who in list(self._seats.items()) if _same(given, self._key(name))), None)

    def replace_seat(self, campaign: str, who: str) -> None:
        self._make(self._name_of(campaign, who))

    def replace_all(self, campaign: str) -> None:
        """The GM's, and those of this campaign's seats."""
        for name in (_GM, *(file.name for file in self.folder.glob(f"{digest(campaign)}-*"))):
            self._make(name)

    def forget_the_seats(self) -> None:
        """For when another campaign has taken this one's place."""
        self._seats = {}

    def _name_of(self, campaign: str, who: str) -> str:
        return f"{digest(campaign)}-{digest(who)}"

    def _key(self, name: str) -> str:
        if name in self._unstored:
            return self._unstored[name]
        try:
            key = (self.folder / name).read_text("ascii")
        except (FileNotFoundError, NotADirectoryError):
            return self._make(name, is_the_first=True)
        except UnicodeDecodeError:
            key = ""
        except OSError as error:
            # It may well be there, and to replace it would lock its holder out.
            return self._for_this_run(name, secrets.token_urlsafe(24), error)
        return key if len(key) >= _SHORTEST else self._make(name)

    def _make(self, name: str, *, is_the_first: bool = False) -> str:
        key = secrets.token_urlsafe(24)
        try:
            draft = write_privately(self.folder, key.encode())
            if is_the_first:
                return self._unless_another_was_quicker(draft, name, key)
            disk.move_over(draft, Path(self.folder, name))
            self._unstored.pop(name, None)
        except OSError as error:
            return self._for_this_run(name, key, error)
        return key

    def _unless_another_was_quicker(self, draft: Path, name: str, key: str) -> str:
        try:
            disk.move_to_new_name(draft, self.folder / name)
        except FileExistsError:
            key = (self.folder / name).read_text("ascii")
        draft.unlink(missing_ok=True)
        return key

    def _for_this_run(self, name: str, key: str, error: OSError) -> str:
        if error.errno not in _LASTING_TROUBLES:
            raise StoreError(f"The keys cannot be used just now: {error.strerror}.", "None was changed. Try again.")
        self._unstored[name], self.trouble = key, error.strerror or str(error)
        return key


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:20]
