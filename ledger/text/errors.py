"""An error in words: what is wrong, and a command to try."""

import re

from ledger.commands.declaring import spelling
from ledger.commands.declaring.declaration import Request, fields_of
from ledger.store.database import without_password
from ledger.text.layout import style
from ledger.text.typed.verbs import Line
from ledger.writing import limits
from projections.refusal import Advice, LedgerError, Refusal


def complaint(error: LedgerError, line: Line | None = None, campaign: str | None = None) -> str:
    label = "Refused:" if isinstance(error, Refusal) else "Error:"
    first, *others = sentences(error, line, campaign)
    return "\n".join([f"{style(label, 'red')} {first}", *others])


def sentences(error: LedgerError, line: Line | None, campaign: str | None = None) -> list[str]:
    """`campaign` is named in the commands to try, which could else be done to the wrong one."""
    flags = {"campaign": "-c", **_flags_of(line.request if line else None)}
    lines = [
        re.sub(r"`(\w+)`", lambda found: flags.get(found[1], found[0]), said)
        for said in (error.message, *error.details)
    ]
    lines += [spelling.advice_line(advice, campaign, common_flags(advice, line)) for advice in error.advice]
    return [" ".join(map(without_password, limits.printable(said).split(" "))) for said in lines]


def common_flags(advice: Advice, line: Line | None) -> list[str]:
    """The same command with an override is still a dry run, and keeps its note and author."""
    if line is None or "override" not in advice.asks:
        return []
    texts = {"--note": line.note, "--author": line.author}
    switches = {"--dry-run": line.dry_run, "--json": line.as_json}
    return [
        *(f"{flag} {spelling.quote(text)}" for flag, text in texts.items() if text),
        *(flag for flag, is_given in switches.items() if is_given),
    ]


def _flags_of(request: Request | None) -> dict[str, str]:
    """How each field is typed, of this request and of a command inside it."""
    flags = {}
    for field in fields_of(type(request)) if request else ():
        flags[field.name] = max(field.flags, key=len) if field.flags else field.placeholder
        if field.kind == "command":
            flags[field.name] = "command after --"
            flags = _flags_of(getattr(request, field.name)) | flags
    return flags
