"""`tinfish serve`: the app in a browser."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tinfish.cli import show
from tinfish.cli.options import Json
from tinfish.core.errors import BadInput, Fault, blaming
from tinfish.core.numbers import whole


def serve(
    port: Annotated[str | None, typer.Option(metavar="N", help="Otherwise 8916, or the next that is free.")] = None,
    lan: Annotated[bool, typer.Option("--lan", metavar="", help="Let phones on this network join, by link.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", metavar="", help="Do not open a browser.")] = False,
    no_compile: Annotated[
        bool, typer.Option("--no-compile", metavar="", help="Compile the rules only when needed.")
    ] = False,
    folder: Annotated[Path | None, typer.Option(help="Where your games and files are kept.")] = None,
    json: Json = False,
) -> None:
    """Open the app in a browser."""
    from platformdirs import user_data_path

    from tinfish.library.rulesets import NAMES
    from tinfish.simulation import first_compile
    from tinfish.web import ports, server
    from tinfish.web.addresses import lan_addresses
    from tinfish.web.app import create_app
    from tinfish.web.network import NO_NETWORK

    with blaming("--port"):
        wanted = None if port is None else whole(port, 0, 65535)
    kept = (folder or user_data_path("tinfish", appauthor=False)).absolute()
    try:
        kept.mkdir(parents=True, exist_ok=True)
        kept = kept.resolve()  # Windows quietly moves what the Store's Python keeps, and only this says where to
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(Fault(f"cannot be used as a folder: {cause}", str(kept))) from None
    addresses = lan_addresses() if lan else []
    if lan and not addresses:
        raise BadInput(Fault(NO_NETWORK, field="--lan"))
    with ports.listen(wanted, lan) as listener:
        number = listener.getsockname()[1]
        url, others = f"http://127.0.0.1:{number}/", [f"http://{address}:{number}" for address in addresses]

        def ready() -> None:
            if json:
                show.as_json({"url": url, "lan": others, "folder": str(kept)})
                show.out.file.flush()
            else:
                _greet(url, others, kept, moved=wanted is None and number != ports.USUAL_PORT)
            if not no_browser:  # some browsers do not return until they are closed
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

        with suppress(KeyboardInterrupt), first_compile.in_background(() if no_compile else NAMES):
            server.Server(create_app(kept, lan=others), ready).run([listener])


def _greet(url: str, others: list[str], folder: Path, moved: bool) -> None:
    show.line(f"Tinfish is at {url}", "bold")
    if moved:
        show.line("Its usual port was busy or reserved. Is another Tinfish running?", "yellow")
    if others:
        show.line(f"Phones reach it at {others[0]}, with a link. Open a game and press Invite for the QR codes.")
    show.out.print(f"Your games are saved in {folder}", soft_wrap=True)
    show.line("Leave this window open. Ctrl-C stops it.")
