"""The one simulation that the GM has asked for on a page. It runs beside the table."""

from threading import Thread

from msgspec import Struct

from ledger.campaign import Campaign
from projections.analysis.endings import Simulation
from projections.refusal import LedgerError, Refusal


class Foretelling(Struct):
    encounter: str
    entry: int  # the newest when it began
    so_far: Simulation | None = None
    trouble: LedgerError | None = None
    is_over: bool = False

    def begin(self, campaign: Campaign, rules: str | None) -> None:
        Thread(target=self._run, args=(campaign, rules), daemon=True).start()

    @property
    def edition(self) -> str:
        return f"{id(self)}-{self.so_far.runs if self.so_far else 0}-{self.is_over}"

    def _run(self, campaign: Campaign, rules: str | None) -> None:
        try:
            campaign.simulate(encounter=self.encounter, rules=rules, progress=self._keep)
        except LedgerError as error:
            self.trouble = None if self.is_over else error
        finally:
            self.is_over = True

    def _keep(self, so_far: Simulation) -> None:
        if self.is_over:
            raise Refusal("It was stopped.")
        self.so_far = so_far
