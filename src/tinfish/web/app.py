"""The app, put together: guards, routes and the files that the browser loads."""

from collections.abc import AsyncIterator, Container, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

from fastapi import Depends, FastAPI

from tinfish.web import errors
from tinfish.web.access import Keys, host_only, host_or_link
from tinfish.web.guard import Guard
from tinfish.web.network import Network
from tinfish.web.saved_games import SavedGames
from tinfish.web.static_files import serve_files
from tinfish.web.user_files import UserFiles

# Each module in routes/ that has a `router`. Only the host's own computer may use these.
ROUTERS: list[str] = [
    "backup",
    "bench",
    "campaigns",
    "home",
    "invitations",
    "operations",
    "printing",
    "rules",
    "setup",
    "ships",
    "surprise",
]
# These are also open to a phone that has any of the host's links, so each must check a seat or change nothing.
LINKED_ROUTERS: list[str] = [
    "session",
    "attacks",
    "play",
    "operation_seats",
]


def create_app(folder: Path, *, lan: Sequence[str] = (), only: Container[str] | None = None) -> FastAPI:
    """`folder` holds the host's games and files. `lan` has the addresses at which other devices find the app.

    With `only`, it has just those modules of routes, and serves no files.
    """
    saved_games = SavedGames(folder / "games")

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await saved_games.close()

    app = FastAPI(title="Tinfish", lifespan=lifespan, docs_url=None, redoc_url=None, openapi_url=None)
    app.state.folder, app.state.network = folder, Network(lan)
    app.state.user_files, app.state.saved_games, app.state.keys = UserFiles(folder), saved_games, Keys(folder)
    errors.install(app)
    for names, check in ((LINKED_ROUTERS, host_or_link), (ROUTERS, host_only)):
        for name in names:
            if only is None or name in only:
                app.include_router(import_module(f"tinfish.web.routes.{name}").router, dependencies=[Depends(check)])
    if only is None:
        serve_files(app)
    app.add_middleware(Guard, network=app.state.network)
    return app
