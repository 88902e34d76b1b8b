"""Who may ask the table for what."""

from __future__ import annotations

import ipaddress
import secrets
import socket
from dataclasses import dataclass
from typing import Final
from urllib.parse import urlsplit

import ifaddr
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES: Final = 48 * 1024 * 1024
PLAYERS_ROUTE: Final = "/api/watch"
_LOCAL: Final = ("127.0.0.1", "localhost", "::1")
_EVERYWHERE: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def _link(host: str, port: int, path: str, token: str | None) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{path}" + (f"?token={token}" if token else "")


def _addresses(host: str) -> list[str]:
    """This computer's, of the same family, with those of a home network first."""
    typed = (each.ip if isinstance(each.ip, str) else each.ip[0] for card in ifaddr.get_adapters() for each in card.ips)
    found = [each for each in map(ipaddress.ip_address, typed) if each.version == ipaddress.ip_address(host).version]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))


@dataclass(frozen=True)
class Access:
    """Without tokens, the table is for this computer alone."""

    host: str = "127.0.0.1"
    gm_token: str | None = None
    players_token: str | None = None

    @property
    def is_shared(self) -> bool:
        return self.host not in _LOCAL

    def gm_link(self, port: int) -> str:
        return _link(_EVERYWHERE.get(self.host, self.host), port, "", self.gm_token)

    def players_links(self, port: int) -> list[str]:
        """Phones seldom know a computer's name, so a table that listens everywhere is given by its addresses."""
        hosts = [self.host] if self.host not in _EVERYWHERE else _addresses(self.host) or [_EVERYWHERE[self.host]]
        return [_link(each, port, "watch", self.players_token) for each in hosts]

    def is_own(self, host: str) -> bool:
        """A name that is not ours may have been pointed here by another site. An address cannot have been."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name in _LOCAL or not self.gm_token:
                return name in _LOCAL
            own = socket.gethostname().casefold()
            return name in (self.host.casefold(), own, f"{own}.local") or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def admits(self, path: str, authorization: str) -> bool:
        if not (self.gm_token and path.startswith("/api/")):
            return True
        tokens = (self.gm_token, self.players_token if path == PLAYERS_ROUTE else None)
        return any(secrets.compare_digest(authorization.encode(), f"Bearer {each}".encode()) for each in tokens if each)


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, length = headers.get("host", ""), headers.get("content-length", "0")
        if not self._access.is_own(host) or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "this request comes from another site"
        if not self._access.admits(scope["path"], headers.get("authorization", "")):
            return 401, "this needs the link that `vehenv table` printed"
        if "transfer-encoding" in headers or not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            return 413, f"a request must state its length, and hold at most {MAX_REQUEST_BYTES >> 20} MiB"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = JSONResponse({"problems": [{"text": refusal[1], "key": None}]}, refusal[0]) if refusal else self._app
        await app(scope, receive, send_with_headers)
