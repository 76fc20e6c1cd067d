"""What is checked before any route runs: the name we were called by, the page that called, and the size."""

from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tinfish.web.errors import failure
from tinfish.web.network import Network

LARGEST_REQUEST = 1_000_000
LARGEST_UPLOAD = 64_000_000  # the host's own file, sent as application/octet-stream
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


def _is_loopback(name: str) -> bool:
    return name == "localhost" or (_is_address(name) and ip_address(name).is_loopback)


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _name_in(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


class Guard:
    def __init__(self, app: ASGIApp, network: Network) -> None:
        self.app = app
        self.network = network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        name = _name_in(headers.get("host", "").lower())
        client = (scope.get("client") or ("",))[0]
        is_host = _is_loopback(name) and _is_loopback(client)
        scope["state"] = {**scope.get("state", {}), "is_host": is_host}
        limit = LARGEST_UPLOAD if is_host and headers.get("content-type") == "application/octet-stream" else None
        limit, received = limit or LARGEST_REQUEST, 0
        too_large = f"That is too large. The most that Tinfish takes here is {limit // 1_000_000} MB."

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
                MutableHeaders(scope=message).setdefault("cache-control", "no-cache")
            await send(message)

        length = headers.get("content-length", "0")
        app = self.app
        if _is_address(client) and not (_is_loopback(client) or self.network.is_open):
            app = failure(403, "The host has closed Tinfish to the network.")  # a connection can outlast its listener
        # Another site can point a name of its own at this computer, but it cannot own a bare address.
        elif not (_is_loopback(name) or (self.network.is_open and _is_address(name))):
            app = failure(400, "Tinfish does not answer to that name. Use the address that it showed on starting.")
        elif self._from_elsewhere(scope, headers):
            app = failure(403, "Another site may not use Tinfish.")
        elif not length.isdecimal() or len(length) > 12 or int(length) > limit:
            app = failure(413, too_large)
        return await app(scope, counted, stamped)

    @staticmethod
    def _from_elsewhere(scope: Scope, headers: Headers) -> bool:
        """A link on another site may open the front page, and no more."""
        origin = headers.get("origin")
        if origin is not None and origin.lower() != f"http://{headers['host'].lower()}":
            return True
        return scope["path"] != "/" and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
