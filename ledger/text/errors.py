"""An error in words: what is wrong, and a command to try."""

import re

from ledger.commands import spelling
from ledger.commands.declaration import Request, fields_of
from ledger.store.database import without_password
from ledger.text.layout import style
from ledger.writing import limits
from projections.refusal import LedgerError, Refusal


def complaint(error: LedgerError, request: Request | None = None, campaign: str | None = None) -> str:
    label = "Refused:" if isinstance(error, Refusal) else "Error:"
    first, *others = sentences(error, request, campaign)
    return "\n".join([f"{style(label, 'red')} {first}", *others])


def sentences(error: LedgerError, request: Request | None, campaign: str | None = None) -> list[str]:
    """`campaign` is named in the commands to try, where they could do harm to the wrong one."""
    flags = {"campaign": "-c", **_flags_of(request)}
    lines = [
        re.sub(r"`(\w+)`", lambda found: flags.get(found[1], found[0]), line)
        for line in (error.message, *error.details)
    ]
    lines += [spelling.advice_line(advice, campaign) for advice in error.advice]
    return [" ".join(map(without_password, limits.printable(line).split(" "))) for line in lines]


def _flags_of(request: Request | None) -> dict[str, str]:
    """How each field is typed, of this request and of a command inside it."""
    flags = {}
    for field in fields_of(type(request)) if request else ():
        flags[field.name] = max(field.flags, key=len) if field.flags else field.placeholder
        if field.kind == "command":
            flags[field.name] = "-- COMMAND"
            flags = _flags_of(getattr(request, field.name)) | flags
    return flags
