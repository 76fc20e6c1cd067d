"""The app and a game in the terminal compile in the background, and play on meanwhile."""

import io
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from building import told

from tinfish import new_game, simulate
from tinfish.library.scenario_reader import load_scenario
from tinfish.simulation import first_compile
from tinfish.simulation.bench import match
from tinfish.simulation.engines.engine import Interpreted
from tinfish.simulation.players import compiling

pytest.importorskip("numba")


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("TINFISH_CACHE", str(tmp_path))
    monkeypatch.setattr(first_compile, "_expected", set())
    monkeypatch.setattr(compiling, "_engines", {})


def test_the_compile_is_awaited_until_the_app_stops_and_ends_it(tmp_path):
    with first_compile.in_background(["ww1", "mtb"]):
        assert first_compile.awaited() == ["mtb", "ww1"]
    assert first_compile.awaited() == []
    assert not list(tmp_path.glob("*/checksums"))


def test_nothing_is_awaited_where_it_could_not_be_kept(monkeypatch):
    monkeypatch.setattr(first_compile, "can_cache", lambda _: False)
    with first_compile.in_background(["ww1"]):
        assert first_compile.awaited() == []


def test_the_compile_gives_way_and_ends_if_the_app_is_killed(tmp_path):
    with subprocess.Popen([sys.executable, *first_compile._WARM, "ww1"], stdout=subprocess.PIPE) as child:
        assert child.stdout.read(1)
        assert sys.platform == "win32" or os.getpriority(os.PRIO_PROCESS, child.pid) >= 19
        child.stdout.close()  # as the app's death does
    assert not list(tmp_path.glob("*/checksums"))


def test_meanwhile_the_admiral_plays_as_the_captain_and_says_so():
    first_compile.expect(["ww1"])
    games = [new_game("ww1-teaching", computer={"Defenders": who}, seed=2) for who in ("admiral", "captain")]
    for game in games:
        game.enter("auto")
        game.enter("auto")
    assert games[0].referee.state() == games[1].referee.state()
    assert "The admiral of Defenders leaves it to the captain until" in told(games[0])


def test_a_run_begins_on_the_interpreter_and_changes_engine_when_the_kernel_comes(monkeypatch):
    class Arrived(Interpreted):
        name = "compiled"

    def watch(progress):
        assert not progress.compiling
        if progress.done:
            first_compile._expected.clear()

    monkeypatch.setattr(match, "compiled_engine", lambda referee: Arrived(referee.kernel, referee.book.kernel))
    usual = simulate("mtb-teaching", 40, seed=3, engine="python")
    first_compile.expect(["mtb"])
    run = simulate("mtb-teaching", 40, seed=3, engine="compiled", jobs=1, watcher=watch)
    assert replace(run, seconds=0) == replace(usual, seconds=0, engine="compiled")


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def never_compiled(monkeypatch):
    """The compile in the background never ends, and this lists each time that one is waited for."""
    waits = []
    monkeypatch.setattr(first_compile._Compiles, "add", lambda _, rules: first_compile.expect([rules]))
    monkeypatch.setattr(first_compile._Compiles, "stop", lambda _: first_compile._expected.clear())
    monkeypatch.setattr("tinfish.simulation.players.admiral.compiled_engine", waits.append)
    return waits


def test_at_the_keyboard_a_game_plays_on(tinfish, tmp_path, monkeypatch, never_compiled):
    monkeypatch.setattr(sys, "stdin", Keyboard("auto\nauto\n"))
    assert tinfish("new ww1-mirror --opponent admiral", tmp_path / "game").code == 0
    assert "The admiral of Blue leaves it to the captain until" in tinfish("play", tmp_path / "game").text
    assert not never_compiled


@pytest.mark.parametrize(("stdin", "line"), [(io.StringIO, "play"), (Keyboard, "play --json")])
def test_a_script_waits_for_the_admiral_and_is_told_why(
    stdin, line, tinfish, tmp_path, monkeypatch, caplog, never_compiled
):
    new_game("ww1-teaching", tmp_path / "game", computer={"Defenders": "admiral"}, seed=2).close()
    never_compiled.clear()
    monkeypatch.setattr(sys, "stdin", stdin("auto\nauto\n"))
    assert "until Tinfish has compiled" not in tinfish(line, tmp_path / "game").text
    assert never_compiled and "so that a seed always gives the same results" in caplog.text


@pytest.mark.parametrize(("battles", "waits"), [(400, False), (600, True)])
def test_a_run_waits_only_if_that_is_quicker_and_then_says_so(battles, waits, monkeypatch):
    """On a machine where a battle takes half a second, and the compile 250."""
    clock, why, teaching = [0.0], [], match.Match(load_scenario("ww1-teaching"))
    monkeypatch.setattr(match, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(match, "_seconds_for", lambda calls: 250 * calls / match._COMPILING)
    monkeypatch.setattr(teaching, "play", lambda *_: clock.insert(0, clock[0] + 0.5))
    monkeypatch.setattr("tinfish.simulation.engines.compiled.Compiled", lambda *_: "compiled")
    teaching.choose_engine("auto", battles, why.append)
    assert (teaching.engine == "compiled") == waits
    assert why == ["Waiting is quicker: without it, this run would take about 5 minutes."] * waits


def test_a_kernel_is_cached_under_one_key_whether_or_not_python_had_bytecode(tmp_path):
    """Or what is compiled by the first process of a new install would be compiled again by the second."""
    script = """
from tinfish.simulation.engines import compiled
from tinfish.ww1.on_map import WW1OnMap
run = compiled._jitted(WW1OnMap.kernel, compiled.checked_folder(WW1OnMap.kernel.package))
print(run._cache._index_key((), run.targetctx.codegen()))
"""
    shutil.copytree(
        Path(first_compile.__file__).parents[1], tmp_path / "tinfish", ignore=shutil.ignore_patterns("__pycache__")
    )
    fresh = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    first, second = (subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=fresh) for _ in range(2))
    assert first == second
