"""Where the table can be reached."""

import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from ledger.campaign import Campaign
from ledger.table.table import Seat, Table
from projections.refusal import Refusal

# Set aside for examples. Connecting a datagram socket to it sends nothing, but makes the system choose a route.
_ANYWHERE = ("192.0.2.1", 9)


def own_address() -> str | None:
    """The one by which others on this machine's network know it."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ANYWHERE)
        return str(probe.getsockname()[0])
    with suppress(OSError):
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((each for each in addresses if not ip_address(each).is_loopback), None)
    return None


def listener(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        why = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot listen on {host!r}, port {port}: {why}.", "Choose another `host` or `port`.") from None


class Network:
    def __init__(self, port: int = 80, also_serve: Callable[[socket.socket], None] = lambda _: None) -> None:
        self.port, self._also_serve = port, also_serve
        self.address = "127.0.0.1"
        self.names: set[str] | None = None  # this machine's, once it listens beyond loopback

    @property
    def site(self) -> str:
        return f"http://[{self.address}]:{self.port}" if ":" in self.address else f"http://{self.address}:{self.port}"

    def listening_on(self, address: str, typed: str = "") -> None:
        bound, machine = ip_address(address), socket.gethostname().lower()
        self.address = (own_address() or self.address) if bound.is_unspecified else address
        if not bound.is_loopback:
            self.names = {typed.lower(), machine, f"{machine}.local"}

    def open_to_phones(self) -> None:
        """For a table that began on loopback alone."""
        if self.names is not None:
            return
        address = own_address()
        if address is None:
            raise Refusal("This machine is on no network.", "Connect it to the one that the phones use.")
        self._also_serve(listener(address, self.port))
        self.listening_on(address)


class ServedTable(Table):
    """A table with its place on the network."""

    def __init__(
        self, campaign: Campaign | None, location: str = "", network: Network | None = None, *, seats_write: bool = True
    ) -> None:
        super().__init__(campaign, location, seats_write=seats_write)
        self.network = network or Network()

    def link(self, seat: Seat) -> str:
        return f"{self.network.site}/seat?key={seat.key}"
