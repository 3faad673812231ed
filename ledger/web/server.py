"""Listening on a port."""

import logging
import socket
import sys
from contextlib import suppress
from threading import Thread
from typing import Any

from waitress.server import create_server

from ledger.campaign import Campaign
from ledger.web.app import make_app
from ledger.web.forms.uploads import MOST_UPLOADED
from ledger.web.serving.network import Network, ServedTable, listener
from projections.refusal import Refusal

_MOST_CONNECTIONS = 400
_SPARE_DESCRIPTORS = 100  # for the campaign, the keys and uploads


class Server:
    """If `location` holds no campaign, its first page starts one."""

    def __init__(self, location: str, host: str, port: int, *, seats_write: bool, new_keys: bool) -> None:
        campaign = _opened(location)
        listening = listener(host, port)
        address, port = listening.getsockname()[:2]
        self.table = ServedTable(campaign, location, Network(port, self._also_serve), seats_write=seats_write)
        self.table.network.listening_on(address, host)
        if new_keys:
            self.table.keys.replace_all(campaign.identity if campaign else "")
        self._app = make_app(self.table)
        # A few requests waiting their turn is no news.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = self._serving(listening)

    def _serving(self, listening: socket.socket) -> Any:
        return create_server(
            self._app, sockets=[listening], threads=16, connection_limit=_connections_that_fit(),
            max_request_body_size=MOST_UPLOADED + 2**20, ident="wounds",
            channel_request_lookahead=1,  # or it would not notice that a client has gone
        )  # fmt: skip

    def _also_serve(self, listening: socket.socket) -> None:
        Thread(target=self._serving(listening).run, daemon=True).start()

    def links(self) -> dict[str, Any]:
        site, key, warnings = self.table.network.site, self.table.keys.gm(), []
        seats = {each.name: {"key": each.key, "url": self.table.link(each)} for each in self.table.seats()}
        if self.table.network.names is not None:
            warnings.append("The traffic is not encrypted: anyone on the network can read it, the keys included.")
        if self.table.keys.trouble:
            warnings.append(f"The keys cannot be stored ({self.table.keys.trouble}), so they end with this run.")
        return {
            "gm": f"{site}/?key={key}",
            "players": f"{site}/players",
            "key": key,
            "seats": seats,
            "warnings": warnings,
        }

    def run(self) -> None:
        with suppress(KeyboardInterrupt):
            self._server.run()


def _connections_that_fit() -> int:
    """For each of two listeners. macOS starts a process with 256 descriptors, and lets it ask for more."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    wanted = 2 * _MOST_CONNECTIONS + _SPARE_DESCRIPTORS
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return _MOST_CONNECTIONS
    allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    return max(8, (allowed - _SPARE_DESCRIPTORS) // 2)


def _opened(location: str) -> Campaign | None:
    try:
        campaign = Campaign.open(location)
    except Refusal as refusal:
        if refusal.code != "no-campaign":
            raise
        return None
    campaign.status()  # so that a damaged store is reported here, not in the browser
    return campaign
