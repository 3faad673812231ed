"""Whether an earlier entry can be voided, amended, followed or ruled on."""

from ledger.reading.states.timeline import Timeline
from projections.history import JUMPS, Survey
from projections.refusal import Advice, Refusal, advise, advise_with_blanks

_NOT_PLAY = ("void", "dispute", "resolve", "note")


def _bad_aim(message: str, *hints: str | Advice) -> Refusal:
    return Refusal(message, *hints, code="bad-aim")


def standing(timeline: Timeline, target: int, done: str) -> Survey:
    """Refuses an entry that is a jump, or was undone. Returns the history from there on."""
    history = timeline.history
    timeline.existing(target)
    survey, kind = history.survey(target - 1), history.kind(target)
    if kind in JUMPS:
        raise _bad_aim(
            f"#{target} is {'an' if kind == 'undo' else 'a'} {kind}, which cannot be {done}.",
            advise("Aim at an entry that the log shows", "log"),
            advise_with_blanks("Or step the other way", "redo" if kind == "undo" else "undo"),
        )
    if not survey.holds(target):
        redoable = history.redoable()
        way: str | Advice = "Record it anew, or insert it where it belongs."
        if target in redoable:
            way = advise("Bring it back", "redo", steps=redoable.index(target) + 1)
        raise _bad_aim(f"#{target} was undone, so it cannot be {done}.", way)
    return survey


def correctable(timeline: Timeline, target: int, done: str) -> Survey:
    survey = standing(timeline, target, done)
    if target == 1:
        raise _bad_aim(
            f"The entry that began the campaign cannot be {done}.",
            advise_with_blanks("Start a new campaign, or change an option", "house-rule", "option", "value"),
        )
    _require_not_voided(survey, target)
    return survey


def amendable(timeline: Timeline, target: int) -> Survey:
    survey, link = correctable(timeline, target, "amended"), timeline.history.link(target)
    if link and link.kind == "amend":
        raise _bad_aim(
            f"#{target} is itself an amendment.",
            advise_with_blanks("Amend what it aims at again", "amend", "amount", entry=link.target),
        )
    verb = timeline.journal.entry(target).entry.verb
    if verb in _NOT_PLAY:
        raise _bad_aim(
            f"#{target} is a {verb}, which cannot be amended.", advise("Strike it out", "void", entry=target)
        )
    return survey


def open_dispute(timeline: Timeline, target: int) -> None:
    survey = standing(timeline, target, "resolved")
    aimed_at_it = [link for link in survey.links if link.target == target and link.entry not in survey.voided]
    if timeline.history.kind(target) != "dispute":
        disputes = [link.entry for link in aimed_at_it if link.kind == "dispute"]
        ways = [advise_with_blanks("Rule on its dispute", "resolve", "text", dispute=entry) for entry in disputes]
        raise _bad_aim(
            f"#{target} is not a dispute, and is not doubtful.", *(ways or [advise("See the open ones", "audit")])
        )
    _require_not_voided(survey, target)
    for link in aimed_at_it:
        if link.kind == "resolve":
            way = advise("To rule again, first strike that out", "void", entry=link.entry)
            raise _bad_aim(f"#{target} was ruled on in #{link.entry}.", way)


def _require_not_voided(survey: Survey, target: int) -> None:
    if by := survey.voided.get(target):
        raise _bad_aim(f"#{target} was voided by #{by}.", advise("Bring it back", "void", entry=by))
