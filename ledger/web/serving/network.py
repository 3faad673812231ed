"""Where the table can be reached."""

import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct

from ledger.campaign import Campaign
from ledger.table.notes import Note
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


def public_origin(url: str) -> str:
    """As a browser sends it."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        is_bare = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if parts.scheme == "https" and parts.hostname and is_bare:
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
            return f"https://{host}" if parts.port in (None, 443) else f"https://{host}:{parts.port}"
    raise Refusal("`public_url` is https:// and a host, with no path.", "Type it like https://table.example")


class Reach(Struct):
    phones: bool = False


class Network:
    def __init__(
        self, port: int = 80, also_serve: Callable[[socket.socket], None] = lambda _: None, public: str = ""
    ) -> None:
        self.port, self._also_serve, self.public = port, also_serve, public
        self.address = "127.0.0.1"
        self.names: set[str] | None = None  # this machine's, once it listens beyond loopback

    @property
    def local(self) -> str:
        return f"http://[{self.address}]:{self.port}" if ":" in self.address else f"http://{self.address}:{self.port}"

    @property
    def site(self) -> str:
        return self.public or self.local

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
        self, campaign: Campaign | None, location: str = "", network: Network | None = None, **ways: bool
    ) -> None:
        super().__init__(campaign, location, **ways)
        self.network = network or Network()

    def link(self, seat: Seat) -> str:
        return f"{self.network.site}/seat?key={seat.key}"

    def shared_link(self) -> str:
        key = f"?key={self.keys.shared(self.identity)}" if self.network.public else ""
        return f"{self.network.site}/players{key}"

    def reach(self) -> Note[Reach]:
        return Note("reach", self.identity, Reach)

    def let_phones_join(self, *, lets: bool) -> None:
        """It is remembered. Those who have joined are shut out only by a restart."""
        if lets:
            self.network.open_to_phones()
        note = self.reach()
        note.value.phones = lets
        note.save()
