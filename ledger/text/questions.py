"""For each verb that reads a campaign: the call that answers it, and the words for the answer."""

from collections.abc import Callable
from typing import Any

from ledger.access import Player
from ledger.campaign import Campaign
from ledger.commands.declaring.declaration import Request, verb_of
from ledger.commands.questions import questions as q
from ledger.text.result import Answer
from ledger.text.shown import downtime, history, rules, status
from ledger.text.typed.values import UsageError
from ledger.writing import limits
from projections import effort
from projections.refusal import Refusal, advise_with_blanks
from projections.views.reports import Log


def answer(
    campaign: Campaign, question: Request, progress: Callable[[int], None] = lambda _: None, asker: Player | None = None
) -> Answer:
    if verb_of(type(question)) in ("odds", "simulate"):
        from ledger.text import analysis

        return analysis.answer(campaign, question, progress, asker)
    match question:
        case q.ShowStatus(targets, excepting, at, on, retired, players):
            if players:
                limits.at_most_one(players=True, targets=targets or excepting, at=at, on=on, retired=retired)
                return Answer(campaign.status(asker=asker or Player()), status.of_the_players)
            whom: dict[str, Any] = {"excepting": excepting, "at": at, "on": on, "retired": retired, "asker": asker}
            found_status = campaign.status(targets, **whom)
            return Answer(found_status, status.of_the_retired if retired else status.status)
        case q.ShowSheet(targets, excepting):
            from ledger.text.shown import sheets

            return Answer(campaign.sheet(targets, excepting=excepting, asker=asker), sheets.sheets)
        case q.ShowEncounters():
            return Answer(campaign.encounters(asker=asker), status.encounters)
        case q.ShowRecap(session, players, format):
            return Answer(campaign.recap(session, for_players=players, format=format, asker=asker), history.recap)
        case q.ShowLog():
            return Answer(_log(campaign, question, asker), history.log_page)
        case q.Why(what, str(subject)):
            return Answer(campaign.why_value(str(what), subject, asker=asker), history.provenance)
        case q.Why(int(entry)):
            return Answer(campaign.why(entry, asker=asker), history.explanation)
        case q.Why():
            raise UsageError(
                "After a name, say what to explain: a pool such as wp or hp, rest, second-wind or a condition."
            )
        case q.ShowReplay(combat, first, last):
            return Answer(campaign.replay(combat, first=first, last=last, asker=asker), history.replay)
        case q.ShowAudit():
            return Answer(campaign.audit(asker=asker), history.audit)
        case q.ShowWhatIf(option, value):
            return Answer(campaign.what_if(option, value, asker=asker), history.what_if)
        case q.ShowForecast(targets, excepting):
            return Answer(campaign.forecast(targets, excepting=excepting, asker=asker), downtime.forecast)
        case q.ShowRules():
            return Answer(campaign.rules(), rules.rulebook)
        case q.Expect(name, facts) if asker is None:
            found = campaign.expect(name, *facts).name
            return Answer({"name": found, "facts": facts, "ok": True}, lambda _: [f"{found} is as expected."])
        case q.Verify() if asker is None:
            return _verify(campaign, question, progress)
    raise NotImplementedError(question)


def _log(campaign: Campaign, question: q.ShowLog, asker: Player | None) -> Log:
    last = limits.number(question.last, "`last`", 1)
    # One more than is shown tells whether there are more.
    found = campaign.log(
        question.targets,
        excepting=question.excepting,
        last=min(last + 1, limits.MOST),
        kind=question.kind,
        since=question.since,
        everything=question.everything,
        by=question.by,
        search=question.search,
        until=question.until,
        session=question.session,
        before=question.before,
        for_players=question.players,
        asker=asker,
    )
    return Log(found[-last:], more=len(found) > last)


def _verify(campaign: Campaign, question: q.Verify, progress: Callable[[int], None]) -> Answer:
    newest = campaign.newest

    def note(done: int) -> None:
        progress(done)
        effort.report(done, newest)

    verdict, failure = campaign.verify(hash=question.hash, outcomes=question.outcomes, progress=note), None
    if verdict.different_outcomes:
        failure = Refusal(
            f"{len(verdict.different_outcomes):,} of the stored outcomes differ from what this release works out.",
            advise_with_blanks(
                "The store itself is sound. Look into the first", "why", what=verdict.different_outcomes[0]
            ),
            code="not-as-expected",
        )
    return Answer(verdict, history.verdict, failure=failure)
