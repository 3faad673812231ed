"""Listening on a port."""

import logging
import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address

from waitress.server import create_server

from ledger.campaign import Campaign
from ledger.web.app import MOST_BYTES, make_app
from projections.refusal import Refusal


class Server:
    def __init__(self, campaign: Campaign, host: str, port: int) -> None:
        campaign.status()  # so that a damaged store is reported here, not in the browser
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, TypeError) as error:
            why = getattr(error, "strerror", None) or error
            raise Refusal(
                f"Cannot listen on {host!r}, port {port}: {why}.", "Choose another `host` or `port`."
            ) from None
        address, port = ip_address(listener.getsockname()[0]), listener.getsockname()[1]
        machine = socket.gethostname().lower()
        names = None if address.is_loopback else {host.lower(), machine, f"{machine}.local"}
        self.key = secrets.token_urlsafe(24)
        # A few requests waiting their turn is no news.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            make_app(campaign, self.key, names), sockets=[listener], threads=8, connection_limit=400,
            max_request_body_size=8 * MOST_BYTES, ident="wounds",
        )  # fmt: skip
        shown = f"[{address}]" if address.version == 6 else str(address)
        if address.is_unspecified:
            shown = "127.0.0.1"
        self.gm_link, self.players_link = f"http://{shown}:{port}/?key={self.key}", f"http://{shown}:{port}/players"
        self.warnings = []
        if not address.is_loopback:
            self.warnings = [
                f"Other devices reach it at this machine's address, port {port}.",
                "The traffic is not encrypted: anyone on the network can read it, the GM's key included.",
            ]

    def run(self) -> None:
        with suppress(KeyboardInterrupt):
            self._server.run()
