"""Views without what the GM has marked as secret, and without the hidden and those who wait."""

from typing import TypeVar

from msgspec.structs import replace

from projections.views import changes
from projections.views.accounts import Account
from projections.views.changes import Change
from projections.views.status import CharacterStatus, Owed

_HEADLINE = "An entry of the GM's"
_Account = TypeVar("_Account", bound=Account)


def character(c: CharacterStatus) -> CharacterStatus:
    if not c.secrets:
        return c
    return replace(
        c,
        conditions=[word for word in c.conditions if word not in c.secrets],
        lasting={word: left for word, left in c.lasting.items() if word not in c.secrets},
        effects=[effect for effect in c.effects if effect.name not in c.secrets],
        owes=[_nameless(owed) if owed.check in c.secrets else owed for owed in c.owes],
        secrets=[],
        given=[word for word in c.given if word not in c.secrets],
    )


def is_unseen(c: CharacterStatus | None) -> bool:
    return c is not None and (c.hidden or bool(c.encounter))


def _nameless(owed: Owed) -> Owed:
    return replace(owed, check="save", title=owed.title.removesuffix(f" against {owed.check}"))


def account(told: _Account) -> _Account:
    unseen = {change.name for change in told.changes if is_unseen(change.after)}
    return replace(
        told,
        headline=_HEADLINE if told.secret else told.veiled or told.headline,
        veiled="",
        turn=None if told.turn_is_hidden else told.turn,
        turn_is_hidden=False,
        verb="" if told.secret else told.verb,
        command="",
        changes=[_change(each) for each in told.changes if each.name not in unseen],
        steps=[step for step in told.steps if not (step.secret or step.name in unseen)],
        skipped=[] if told.secret or told.veiled else told.skipped,
        stranded=[] if told.secret or told.veiled else told.stranded,
    )


def _change(change: Change) -> Change:
    before, after = (side and character(side) for side in (change.before, change.after))
    if not (before and after and change.before and change.after):
        return replace(change, before=before, after=after)
    gained = changes.gained(before, after)
    reworded = {change.gained: gained, changes.lost(change.before, change.after): changes.lost(before, after)}
    summary = [fact for each in change.summary if (fact := reworded.get(each, each))]
    return replace(change, summary=summary, before=before, after=after, gained=gained)
