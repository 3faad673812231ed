"""What can go wrong with a store."""

from projections.refusal import Code, LedgerError, advise
from projections.words import quoted


class StoreError(LedgerError):
    """The store is damaged, newer than the program, or out of reach."""

    code: Code = "store"


class Damaged(StoreError):
    def __init__(self, what: str, entry: int = 0) -> None:
        super().__init__(
            f"The campaign is damaged: {what}.",
            "Do not play on in it: nothing that comes after the damage can be saved.",
            advise("Restore a backup, or save all that comes before the damage", "export", output="saved.jsonl"),
            code="damaged",
        )
        self.what, self.entry = what, entry


class PartlySaved(Damaged):
    """An export met damage. It holds this many entries, and can be restored."""

    def __init__(self, what: str, saved: int) -> None:
        super().__init__(what, saved + 1)
        self.saved, self.advice = saved, ()
        self.details = self.hints = (f"The export holds the {saved:,} sound entries before the damage.",)


class Newer(StoreError):
    def __init__(self, entry: int, what: str) -> None:
        super().__init__(
            f"Entry {entry} was written by a newer release of wounds ({what}).",
            "Nothing was changed. Install a newer version of wounds to open this campaign.",
            code="newer",
        )


class Gone(StoreError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"The campaign is no longer at {quoted(name)}: it was moved or deleted while it was open.",
            "Put it back, or open it where it is now.",
            code="gone",
        )


class Locked(StoreError):
    def __init__(self, name: str, seconds: float) -> None:
        super().__init__(
            f"{quoted(name)} is locked, and was for {seconds} seconds.",
            "Close whatever holds it, and try again.",
            code="locked",
        )


class Replaced(StoreError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"Another program moved, replaced or changed {quoted(name)} during this write, so nothing was recorded.",
            advise("See what it holds now, and then try again", "log"),
            code="replaced",
        )


class Lost(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "The store failed during this transaction, so none of it is kept.", "Record it all again.", code="lost"
        )


class Unconfirmed(StoreError):
    """The one error after which something may have been written."""

    def __init__(self, entry: int, digest: str, cause: str) -> None:
        super().__init__(
            f"It is not known whether this was recorded. {cause}",
            f"Do not repeat it until you have looked. If it was recorded, the log shows it as #{entry}.",
            advise("To be certain, look for its hash", "verify", hash=digest[:12]),
            code="unconfirmed",
        )


class Collision(Exception):
    """Another writer took that entry number first, or the history is no longer the one that was read."""
