"""Where the `tinfish` command starts, before anything else is loaded."""

import gc
import os
import sys

STOPPED = 130  # by Ctrl-C


def main() -> None:
    # Looking for garbage among modules, as they load and again on leaving, would be a fifth of a single attack's time.
    gc.set_threshold(0 if sys.argv[1:2] in (["ww1"], ["mtb"]) else 50_000)
    try:
        _load()
        from tinfish.cli import main as command

        command.main()
    except KeyboardInterrupt:
        sys.exit(STOPPED)
    except Exception as error:
        if isinstance(error.__cause__, KeyboardInterrupt):  # as one inside a later import may come out
            sys.exit(STOPPED)
        raise
    finally:
        gc.freeze()


def _load() -> None:
    """Ctrl-C ends this at once. Nothing needs saving yet, and an import may print a KeyboardInterrupt or lose it."""
    import signal

    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(STOPPED))
    try:
        from tinfish.cli.main import commands_for

        commands_for(sys.argv[1:])
    finally:
        signal.signal(signal.SIGINT, usual)


if __name__ == "__main__":
    main()
