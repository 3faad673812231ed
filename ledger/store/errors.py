"""What can go wrong with a store."""

from projections.refusal import LedgerError


class StoreError(LedgerError):
    """The store is damaged, newer than the program, or out of reach."""


class Damaged(StoreError):
    def __init__(self, what: str, entry: int = 0) -> None:
        super().__init__(
            f"The campaign is damaged: {what}.",
            "Save all that comes before the damage with `wounds export -o saved.jsonl`, or restore a backup.",
        )
        self.what, self.entry = what, entry


class PartlySaved(Damaged):
    """An export met damage. It holds this many entries, and can be restored."""

    def __init__(self, what: str, saved: int) -> None:
        super().__init__(what, saved + 1)
        self.saved = saved
        self.hints = (f"The export holds the {saved:,} sound entries before the damage.",)


class Newer(StoreError):
    def __init__(self, entry: int, what: str) -> None:
        super().__init__(
            f"Entry {entry} was written by a newer release of wounds ({what}).",
            "Nothing was changed. Install a newer version of wounds to open this campaign.",
        )


class Gone(StoreError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"The campaign is no longer at {name!r}: it was moved or deleted while it was open.",
            "Put it back, or open it where it is now.",
        )


class Locked(StoreError):
    def __init__(self, name: str, seconds: float) -> None:
        super().__init__(
            f"{name!r} is locked, and was for {seconds} seconds.", "Close whatever holds it, and try again."
        )


class Replaced(StoreError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"Another program moved, replaced or changed {name!r} during this write, so nothing was recorded.",
            "See what it holds now, and then try again: wounds log",
        )


class Lost(StoreError):
    def __init__(self) -> None:
        super().__init__("The store failed during this transaction, so none of it is kept.", "Record it all again.")


class Unconfirmed(StoreError):
    """The one error after which something may have been written."""

    def __init__(self, entry: int, digest: str, cause: str) -> None:
        super().__init__(
            f"It is not known whether this was recorded. {cause}",
            "Do not repeat it until you have looked. It was recorded, whole, if the log shows it as "
            f"#{entry}, or if this finds its hash: wounds verify --hash {digest[:12]}",
        )


class Collision(Exception):
    """Another writer took that entry number first, or the history is no longer the one that was read."""
