"""One line that the GM types away from a terminal: in the browser's command box, or in a chat."""

from ledger.campaign import Campaign
from ledger.commands.questions.analysis import ShowOdds, Simulate
from ledger.text import answers, layout
from ledger.text.result import Answer
from ledger.text.typed import lines, parsing
from ledger.text.typed.verbs import Line
from projections.refusal import Refusal


def read(text: str, place: str) -> Line:
    """Raises HelpWanted if that is what the line asks for."""
    layout.use(layout.Layout())
    words = lines.split(text, comments=False)
    if "\n" in text.strip() or not words:
        raise Refusal("Type one command, such as: hit ana 6", code="usage")
    line = parsing.parse_at_a_prompt(words, parsing.no_files(place))
    if line.request._reaches_outside():
        raise parsing.reaches_outside(line.words[0], place)
    return line


def takes_long(line: Line) -> bool:
    return isinstance(line.request, ShowOdds | Simulate)


def answer(campaign: Campaign, line: Line, place: str, seen: int | None, token: str) -> Answer:
    if answers.is_for_the_bestiary(line):
        return answers.of_the_bestiary(line, parsing.no_files(place))
    found = answers.answer(campaign, line, seen, token=token)
    if found.failure:
        raise found.failure
    return found
