"""For each verb of the bestiary: the call that answers it, and the words for the answer."""

from collections.abc import Callable

from ledger.bestiary import Beast, BeastInFull, Beasts, Bestiary, Stocked
from ledger.commands.questions import bestiary as b
from ledger.text.layout import columns, style, wrap
from ledger.text.result import Answer
from ledger.text.shown.sheets import actions_and_block
from ledger.text.typed import values
from projections.words import counted, listed

_MOST_IN_FULL = 12
_ADD_AGAIN = "added before AC and attacks were read. To have those, give the same file to bestiary add again."


def answer(request: b.BestiaryRequest, read_file: Callable[[str], str]) -> Answer:
    match request:
        case b.AddToBestiary(files, skip_bad):
            texts = {values.file_name(file): read_file(file) for file in files}
            return Answer(Bestiary().add(texts, skip_bad=skip_bad), _stocked)
        case b.ListBestiary(text, cr):
            return Answer(Bestiary().list(text, cr=cr), _listing)
        case b.ShowFromBestiary(name):
            return Answer(Bestiary().show(name), lambda beast: _in_full(beast, beast.printed))
        case b.RemoveFromBestiary(name):
            return Answer(Bestiary().remove(name), lambda beast: [f"Removed {beast.name} from the bestiary."])
    raise NotImplementedError(request)


def _listing(found: Beasts) -> list[str]:
    if not found.creatures:
        return ["No creature fits. To add some: wounds bestiary add FILE"]
    rows = [[each.name, each.cr or "-", str(each.level), str(each.hp or "-")] for each in found.creatures]
    lines = columns([[style(title, dim=True) for title in ("Name", "CR", "HD", "hp")], *rows])
    were = "was" if len(found.outdated) == 1 else "were"
    return lines + wrap("", f"{listed(found.outdated, most=40)} {were} {_ADD_AGAIN}") if found.outdated else lines


def _figures(beast: Beast) -> list[str]:
    said = {"CR": beast.cr, "HD": beast.level, "hp": beast.hp}
    return [f"{label} {value}" for label, value in said.items() if value]


def _in_full(beast: BeastInFull, printed: str = "") -> list[str]:
    lines = wrap("", f"{style(beast.name, bold=True)}  {'; '.join([*_figures(beast), *beast.sheet])}", 2)
    if beast.feats:
        lines += wrap("  Feats: ", ", ".join(beast.feats))
    if beast.left_out:
        lines += wrap("  Left out: ", "; ".join(beast.left_out))
    if beast.outdated:
        lines += wrap("  ", f"It was {_ADD_AGAIN}")
    return lines + actions_and_block(beast.actions, printed)


def _stocked(done: Stocked) -> list[str]:
    lines = [f"The bestiary has gained {counted(len(done.added), 'creature')}."]
    if len(done.added) <= _MOST_IN_FULL:
        lines += [line for beast in done.added for line in _in_full(beast)]
    else:
        lines.append("For what was read of one, and what was left out: wounds bestiary show NAME")
    if done.replaced:
        lines += wrap("Replaced: ", listed(done.replaced, most=_MOST_IN_FULL))
    return lines + done.skipped
