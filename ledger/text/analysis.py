"""Answers `odds` and `simulate`."""

from collections.abc import Callable
from typing import Any

from ledger.access import Player
from ledger.campaign import Campaign
from ledger.commands.declaring.declaration import Request
from ledger.commands.questions.analysis import ShowOdds, Simulate
from ledger.text.result import Answer
from ledger.text.shown import analysis
from ledger.text.typed import values
from projections.analysis.endings import Simulation
from projections.refusal import Refusal
from projections.words import many


def answer(campaign: Campaign, question: Request, progress: Callable[[int], None], asker: Player | None) -> Answer:
    if isinstance(question, ShowOdds):
        return Answer(campaign.odds(question.command, asker=asker), analysis.odds)
    assert isinstance(question, Simulate)
    if question.show_run is None:
        return Answer(_until_stopped(campaign, question, progress, asker), analysis.simulation)
    if question.seed is None:
        hint = "Give the `seed` that the simulation printed."
        raise Refusal("A run is one of a seed's.", hint, code="missing-field")
    run = campaign.simulated_run(question.show_run, question.seed, **fight_of(question), asker=asker)
    return Answer(run, lambda view: view.script)


def fight_of(question: Simulate) -> dict[str, Any]:
    """As `Campaign.simulate` takes it."""
    options = dict(values.pair(setting, "OPTION=VALUE") for setting in many(question.settings))
    named = {name: getattr(question, name) for name in ("encounter", "against", "rules", "tactics")}
    return {**named, "options": options}


def _until_stopped(
    campaign: Campaign, question: Simulate, progress: Callable[[int], None], asker: Player | None
) -> Simulation:
    latest: list[Simulation] = []

    def keep(so_far: Simulation) -> None:
        latest[:] = [so_far]
        progress(so_far.runs)

    try:
        return campaign.simulate(
            runs=question.runs, seed=question.seed, **fight_of(question), progress=keep, asker=asker
        )
    except KeyboardInterrupt:
        if not latest:
            raise
        return latest[0]
