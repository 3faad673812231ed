"""What could come next in a line that is being typed at one of our own prompts."""

from collections.abc import Callable

from click.shell_completion import ShellComplete
from msgspec import Struct

from ledger.campaign import Campaign
from ledger.text.typed import lines, parsing
from ledger.text.typed.completion import Completing
from projections.refusal import LedgerError


class Offer(Struct, frozen=True):
    word: str  # as it must be typed, in place of the last one
    help: str | None
    is_any_file: bool


def offers_for(text: str, campaign: Callable[[], Campaign]) -> list[Offer]:
    before, _, typed = text.rpartition(" ")
    clicks = ShellComplete(parsing.wounds, {"obj": Completing(lambda _: campaign())}, "wounds", "")
    try:
        words = lines.split(before, comments=False)
        # After `amend 7 --` comes a whole command.
        found = clicks.get_completions(words[words.index("--") + 1 :] if "--" in words else words, typed)
    except LedgerError:
        return []
    return [Offer(_as_typed(each.value, len(found) == 1), each.help, each.type == "file") for each in found]


def _as_typed(word: str, is_the_only_fit: bool) -> str:
    word = word.replace("\\", "\\\\").replace('"', '\\"')
    if word.startswith("'"):
        word = f"\\{word}"
    # It is finished, so the next word can follow at once.
    return f"{word} " if is_the_only_fit and not word.endswith("=") else word
