"""The errors that a caller can meet."""


class LedgerError(Exception):
    """Something was not done. `message` names the cause, and each of `hints` a way forward."""

    def __init__(self, message: str, *hints: str) -> None:
        super().__init__(message)
        self.message = message
        self.hints = hints


class Refusal(LedgerError):
    """The rules, or the input, do not allow it. Nothing was written."""


class LimitRefusal(Refusal):
    """A refusal that an override would lift."""
