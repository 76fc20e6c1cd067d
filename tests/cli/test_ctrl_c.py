"""Ctrl-C while a command is still loading ends it quietly."""

import subprocess
import sys

import pytest

PRESSED_AT_AN_IMPORT = """
import signal, sys

class Pressing:
    def __set_name__(self, *_):
        signal.raise_signal(signal.SIGINT)

    def find_spec(self, name, *_):
        if name == {module!r}:
            type("Half made", (), dict(field=self))  # Python 3.11 makes a RuntimeError of a KeyboardInterrupt here

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Pressing())
from tinfish.__main__ import main
main()
"""


@pytest.mark.parametrize(
    ("line", "module"),
    [
        ("ww1 torpedo --range 10", "typer"),
        ("ww1 torpedo --range 10", "tinfish.cli.ww1"),
        ("simulate ww1-teaching -n 1", "numpy"),
    ],
)
def test_ctrl_c_during_an_import_gives_no_traceback(line, module):
    script = PRESSED_AT_AN_IMPORT.format(module=module)
    ran = subprocess.run([sys.executable, "-c", script, *line.split()], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.strip()) == (130, "")


def test_nothing_is_imported_before_the_command_can_answer_it():
    script = "import gc, os, sys; had = {*sys.modules}; import tinfish.__main__; print(*sorted({*sys.modules} - had))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["tinfish", "tinfish.__main__"]
