"""The files that a browser loads, sent so that a phone on poor wifi waits for few round trips, and only once."""

import mimetypes
import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from posixpath import dirname, normpath

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tinfish.core.errors import TinfishError
from tinfish.web.access import KEY_HEADER, OPERATION

STATIC = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
_STYLES = re.compile(r"^await .*stylesheet.*", re.MULTILINE)


def serve_files(app: FastAPI) -> None:
    # Windows takes these from its registry, where a wrong one stops every script from loading.
    for kind, ending in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, ending)
    versioned = _Versioned(directory=STATIC)

    @app.get("/")
    async def index(request: Request, key: str = "") -> HTMLResponse:
        versioned.version = _version()
        early = _preloads(["js/main.js", *await _screen_for(request, key)])
        page = (STATIC / "index.html").read_text("utf-8").replace("</head>", f"{early}</head>")
        if key:
            page = page.replace("</title>", '</title><script src="/static/js/retry.js"></script>')
            page = page.replace("</main>", '<p class="muted">Loading… If nothing comes, reload the page.</p></main>')
        return HTMLResponse(page.replace('"/static/', f'"/v/{versioned.version}/static/'))

    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/v/{version}/static", versioned)
    app.add_middleware(_Compressed)


def _version() -> str:
    """It changes with any file, so a browser can keep each for good and never mix two releases."""
    files = sorted((path for path in STATIC.rglob("*.*") if path.is_file()), key=Path.as_posix)
    return sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()[:12]


class _Versioned(StaticFiles):
    version = ""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if scope["path_params"]["version"] == self.version:
            response.headers["cache-control"] = "max-age=31536000, immutable"
        return response


async def _screen_for(request: Request, key: str) -> list[str]:
    """The modules of the screen that a link opens. If anything is wrong with it, the page will say so."""
    with suppress(TinfishError, HTTPException):
        if not (key and (link := request.app.state.keys.link(key))):
            return []
        if not link.game or link.game.startswith(OPERATION):
            return ["js/pages/operation.js" if link.game else "js/pages/attack.js"]
        table = (await request.app.state.saved_games.live(link.game)).game.setup.table
        return ["js/pages/game.js", "js/game/table.js" if table else "js/game/map.js"]
    return []


def _preloads(first: Iterable[str]) -> str:
    """Left to itself, a browser learns of each module only when the one that imports it has arrived."""
    modules, styles = list(first), list[str]()
    for name in modules:
        source = (STATIC / name).read_text("utf-8")
        imported = (normpath(f"{dirname(name)}/{each}") for each in _IMPORT.findall(source))
        modules.extend(each for each in imported if each not in modules)
        styles += re.findall(r'"(\w+)"', " ".join(_STYLES.findall(source)))
    links = [f'<link rel="modulepreload" href="/static/{name}" />' for name in modules]
    links += [f'<link rel="preload" as="style" href="/static/css/{name}.css" />' for name in dict.fromkeys(styles)]
    return "\n".join(links)


class _Compressed:
    """The host's own calls cross no network, and may be large downloads, so those are left as they are."""

    def __init__(self, app: ASGIApp) -> None:
        self._plain, self._packed = app, GZipMiddleware(app, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        far = scope["type"] == "http" and (KEY_HEADER in Headers(scope=scope) or not scope["path"].startswith("/api/"))
        await (self._packed if far else self._plain)(scope, receive, send)
