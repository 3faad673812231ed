"""Who may ask for what."""

from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

_OPEN = ("pages.players", "pages.players_board", "pages.style_sheet", "static")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _key_sent() -> str | None:
    if request.authorization and request.authorization.type == "bearer":
        return request.authorization.token
    # Looking for a form would use up a body of JSON.
    return None if request.path.startswith("/api/") else request.values.get("key")


class Guard:
    """`names` are this machine's names on the network, or None if it listens on loopback alone."""

    def __init__(self, key: str, names: set[str] | None) -> None:
        self.key, self.names = key, names

    def _is_ours(self) -> bool:
        """Another site can point its own name at this machine, but it cannot make its name an address."""
        host = ""
        try:
            host = urlsplit(f"//{request.host}").hostname or ""
            return ip_address(host).is_loopback or self.names is not None
        except ValueError:
            return host == "localhost" or host in (self.names or ())

    def _matches(self, given: str | None) -> bool:
        return given is not None and compare_digest(given.encode(errors="replace"), self.key.encode())

    def before(self) -> AnyResponse | None:
        if not self._is_ours():
            abort(403, "This table does not answer to that host name. Use the link that `wounds serve` printed.")
        foreign = request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}"
        fetched_from = request.headers.get("Sec-Fetch-Site", "none")
        following_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        if foreign or (fetched_from not in ("none", "same-origin") and not following_link):
            abort(403, "Another site may not use this table.")
        if request.endpoint in _OPEN or request.endpoint is None:
            return None
        # Cookies do not tell ports apart, so the name does: two tables can be open at once.
        cookie = f"wounds-{request.environ.get('SERVER_PORT')}"
        if request.endpoint == "pages.screen" and self._matches(request.args.get("key")):
            response = redirect("/", 303)
            response.set_cookie(cookie, self.key, httponly=True, samesite="Lax")
            return response
        if not (self._matches(request.cookies.get(cookie)) or self._matches(_key_sent())):
            abort(403, "This needs the GM's key. Open the link that `wounds serve` printed. Players: go to /players")
        return None

    def after(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response
