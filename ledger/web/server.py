"""Listening on a port."""

import logging
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from threading import Thread
from typing import Any

from waitress.server import create_server

from ledger.campaign import Campaign
from ledger.commands.questions.tasks import Serve
from ledger.web.app import make_app
from ledger.web.forms.uploads import MOST_UPLOADED
from ledger.web.serving.network import Network, ServedTable, listener, public_origin
from projections.refusal import Refusal

_MOST_CONNECTIONS = 400
_SPARE_DESCRIPTORS = 100  # for the campaign, the keys and uploads


class Server:
    """If `location` holds no campaign, its first page starts one."""

    def __init__(self, location: str, task: Serve) -> None:
        public = public_origin(task.public_url) if task.public_url is not None else ""
        campaign, listening = _opened(location), listener(task.host, task.port)
        address, port = listening.getsockname()[:2]
        network, self._warnings = Network(port, self._also_serve, public), list[str]()
        network.listening_on(address, task.host)
        self._proxy = _proxy(task, address)
        ways = {"seats_write": task.seats.lower() == "write", "foe_health": not task.no_foe_health}
        self.table = ServedTable(campaign, location, network, **ways)
        if task.new_keys:
            self.table.keys.replace_all(campaign.identity if campaign else "")
        self._app = make_app(self.table)
        # A few requests waiting their turn is no news.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = self._serving(listening)
        if campaign and not public and self.table.reach().value.phones:
            try:
                network.open_to_phones()
            except Refusal as refusal:
                self._warnings.append(f"Phones cannot join. {refusal.message}")

    def _serving(self, listening: socket.socket) -> Any:
        return create_server(
            self._app, sockets=[listening], threads=16, connection_limit=_connections_that_fit(),
            max_request_body_size=MOST_UPLOADED + 2**20, ident="wounds",
            channel_request_lookahead=1,  # or it would not notice that a client has gone
            **self._proxy,
        )  # fmt: skip

    def _also_serve(self, listening: socket.socket) -> None:
        Thread(target=self._serving(listening).run, daemon=True).start()

    def links(self) -> dict[str, Any]:
        site, key, warnings = self.table.network.site, self.table.keys.gm(), self._warnings.copy()
        seats = {each.name: {"key": each.key, "url": self.table.link(each)} for each in self.table.seats()}
        if self.table.network.names is not None:
            warnings.append("The traffic is not encrypted: anyone on the network can read it, the keys included.")
        if self.table.keys.trouble:
            warnings.append(f"The keys cannot be stored ({self.table.keys.trouble}), so they end with this run.")
        return {
            "gm": f"{site}/?key={key}",
            "players": self.table.shared_link(),
            "local": self.table.network.local,
            "key": key,
            "seats": seats,
            "warnings": warnings,
        }

    def run(self) -> None:
        with suppress(KeyboardInterrupt):
            self._server.run()


def _proxy(task: Serve, listening_on: str) -> dict[str, Any]:
    """For waitress, which drops the forwarded headers of anyone else. Only the asker's address is taken from them."""
    if task.public_url is None:
        if task.trusted_proxy:
            raise Refusal("`trusted_proxy` needs `public_url`.", code="missing-field")
        return {}
    own = "127.0.0.1" if listening_on == "0.0.0.0" else "::1" if listening_on == "::" else listening_on
    try:
        return {"trusted_proxy": str(ip_address(task.trusted_proxy or own)), "trusted_proxy_headers": "x-forwarded-for"}
    except ValueError:
        raise Refusal("`trusted_proxy` is an address, such as 192.168.1.5.") from None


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
