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


class Newer(StoreError):
    def __init__(self, entry: int, what: str) -> None:
        super().__init__(
            f"Entry {entry} was written by a newer version of wounds ({what}).",
            "Upgrade: pip install --upgrade campaign-ledger",
        )


class Lost(StoreError):
    def __init__(self) -> None:
        super().__init__("The store failed during this transaction, so none of it is kept.", "Record it all again.")


class Collision(Exception):
    """Another writer took that entry number first."""
