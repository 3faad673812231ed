"""Who is asking, and whether they may reach this route. What a player may then do and see is for `Campaign`."""

from ipaddress import ip_address
from typing import NoReturn
from urllib.parse import urlsplit

from flask import Response, abort, g, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from ledger.web.serving.network import ServedTable
from ledger.web.serving.throttle import Throttle

_OPEN = ("shared.screen", "shared.with_a_slash", "assets.kept", "assets.style_sheet", "static", None)
_FOR_SEATS_TOO = ("api.record", "api.why", "api.status", "api.sheet", "api.log", "api.recap", "openapi")
_COOKIES = {"seat.page": "seat-", "shared.screen": "shared-"}
_A_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def seat() -> str | None:
    """The character whose player is asking, or None for the GM."""
    who: str | None = g.get("seat")
    return who


def _key_sent() -> str | None:
    if request.authorization and request.authorization.type == "bearer":
        return request.authorization.token
    # Looking for a form would read the whole body, which may be JSON or an upload.
    if request.endpoint == "box.command":
        return request.values.get("key")
    return None if request.path.startswith("/api/") else request.args.get("key")


def _cookie(kind: str = "") -> str:
    """Cookies do not tell ports apart, so the name does: two tables can be open at once."""
    return f"wounds-{kind}{request.environ.get('SERVER_PORT')}"


class Guard:
    def __init__(self, table: ServedTable) -> None:
        self.table, self.keys = table, table.keys
        self.reads, self.writes = Throttle(rate=20, burst=120), Throttle(rate=1, burst=60)
        self.guesses = Throttle(rate=0.5, burst=10)

    def _is_ours(self) -> bool:
        """Another site can point its own name at this machine, but it cannot make its name an address."""
        host, names = "", self.table.network.names
        if f"https://{request.host.lower().removesuffix(':443')}" == self.table.network.public:
            return True
        try:
            host = urlsplit(f"//{request.host}").hostname or ""
            return ip_address(host).is_loopback or names is not None
        except ValueError:
            return host == "localhost" or host in (names or ())

    def before(self) -> AnyResponse | None:
        if not self._is_ours():
            abort(403, "This table does not answer to that host name. Use the link that it printed when it started.")
        foreign = request.origin is not None and request.origin not in self._origins(f"http://{request.host}")
        fetched_from = request.headers.get("Sec-Fetch-Site", "none")
        following_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        if foreign or (fetched_from not in ("none", "same-origin") and not following_link):
            abort(403, "Another site may not use this table.")
        if request.endpoint in _OPEN:
            if self.table.network.public and not request.path.endswith(".css"):
                self._any_key()
            if request.endpoint == "shared.screen":
                self._pace(request.remote_addr or "")
            return None
        sent = _key_sent()
        if request.blueprint == "seat":
            self._seat_only(sent or request.cookies.get(_cookie("seat-")))
            return None
        return self._gm_or_seat(sent)

    def _origins(self, own: str) -> list[str]:
        """A page at the public host that came over plain HTTP is not ours."""
        public = self.table.network.public
        if not public:
            return [own]
        return [public] if urlsplit(own).hostname == urlsplit(public).hostname != "127.0.0.1" else [public, own]

    def _any_key(self) -> None:
        """Behind a public address, nothing is open to strangers."""
        given = (_key_sent(), *(request.cookies.get(_cookie(kind)) for kind in ("", *_COOKIES.values())))
        for key in given:
            if self.keys.is_the_shared_screens(self.table.identity, key):
                g.key = key
                return
        if not any(self.keys.is_the_gms(key) or self.keys.seat_of(key) for key in given):
            self._turn_away("This table needs a key. Ask your GM for your link.")

    def _turn_away(self, words: str) -> NoReturn:
        if self.table.network.public and not self.guesses.allows(request.remote_addr or ""):
            abort(429, "That is too many wrong keys. Wait a minute, or ask your GM for your link.")
        abort(403, words)

    def _keep_in_a_cookie(self, response: AnyResponse, kind: str, key: str) -> None:
        is_secure = bool(self.table.network.public)
        response.set_cookie(_cookie(kind), key, max_age=_A_YEAR, httponly=True, samesite="Lax", secure=is_secure)

    def _gm_or_seat(self, sent: str | None) -> AnyResponse | None:
        if self.keys.is_the_gms(sent):
            if request.endpoint != "rooms.table" or "key" not in request.args:
                return None
            response = redirect("/", 303)
            self._keep_in_a_cookie(response, "", self.keys.gm())
            return response
        # A key that is sent on purpose wins over a cookie.
        who = self.keys.seat_of(sent)
        if who is None and self.keys.is_the_gms(request.cookies.get(_cookie())):
            return None
        g.seat = who or self.keys.seat_of(request.cookies.get(_cookie("seat-")))
        self._pace(g.seat or request.remote_addr or "")
        said = "This needs the GM's key. Open the link that the table printed when it started."
        if g.seat is None:
            self._turn_away(said)
        if request.endpoint not in _FOR_SEATS_TOO:
            abort(403, said)
        return None

    def _seat_only(self, key: str | None) -> None:
        g.seat, g.key = self.keys.seat_of(key), key
        self._pace(g.seat or request.remote_addr or "")
        if g.seat is None:
            self._turn_away("This link is not a seat's, or has been replaced. Ask your GM for yours.")

    def _pace(self, asker: str) -> None:
        if not (self.reads if request.method == "GET" else self.writes).allows(asker):
            abort(429, "That is too many requests at once. Wait a moment.")

    def after(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        if request.endpoint != "assets.kept":
            response.headers["Cache-Control"] = "no-store"
        if request.endpoint in _COOKIES and response.status_code == 200 and g.get("key"):
            self._keep_in_a_cookie(response, _COOKIES[request.endpoint], g.key)
        return response
