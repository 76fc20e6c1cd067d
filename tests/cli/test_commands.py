"""The command line as scripts and people meet it."""

import io
import os
import subprocess
import sys

import pytest
import typer

from tinfish.cli.main import _application


def typed(monkeypatch, *lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


def test_exit_codes_and_json(tinfish):
    miss = tinfish("ww1 torpedo --range 10 --dice 4,6 --json")
    assert (miss.code, miss.json["hits"], miss.json["unused_faces"]) == (0, 0, [6])
    refused = tinfish("ww1 torpedo --range 25 --count 3 --json")
    assert (refused.code, [each["rule"] for each in refused.json["refused"]]) == (1, ["T1", "T6"])
    bad = tinfish("ww1 torpedo --range 5 --target dreadnougt --json")
    assert bad.code == 2
    assert "'dreadnougt'. Did you mean dreadnought?" in bad.err


def test_a_missing_option_still_gives_one_json_object(tinfish):
    ran = tinfish("ww1 torpedo --json")
    assert (ran.code, len(ran.json["errors"])) == (2, 1)
    assert "--range" in ran.err


def test_odds_are_percentages_for_people_and_fractions_for_programs(tinfish):
    assert "0 49% ██████████████▊ 1 42%" in tinfish("ww1 torpedo --range 10 --count 2 --odds").text
    assert tinfish("ww1 torpedo --range 10 --count 2 --odds --json").json["hits"] == {
        "0": "49/100",
        "1": "21/50",
        "2": "9/100",
    }


def test_asked_dice_are_asked_again_until_they_fit(tinfish, monkeypatch):
    typed(monkeypatch, "11", "3", "12", "5")
    ran = tinfish("ww1 torpedo --range 10 --dice ask --json")
    assert (ran.json["hits"], ran.json["sunk"]) == (1, True)
    assert "no face 11" in ran.err
    typed(monkeypatch)
    assert tinfish("ww1 torpedo --range 10 --dice ask").code == 2


def test_the_later_rules_file_wins_and_set_wins_over_both(tinfish, tmp_path):
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    first.write_text("[ww1.sticks]\nstandard = 60\n")
    second.write_text("[ww1.sticks]\nstandard = 30\n")
    command = "ww1 torpedo --range 10 --odds --json"
    assert tinfish(command, "--rules", second, "--rules", first).json["needed"] == 5
    assert tinfish(command, "--rules", first, "--rules", second).json["needed"] == 4
    assert tinfish(command, "--set", "ww1.sticks.standard=12", "--rules", first).json["needed"] == 2


def test_an_exported_rules_file_leaves_a_scenarios_own_rules_alone(tinfish, tmp_path):
    house = tmp_path / "house.toml"
    tinfish("rules export --set ww1.sticks.light=30", house)
    played = tinfish("battle premuda-1918 --seed 1 --rules", house)
    assert played.code == 0
    assert "Light stick's 0-5 cm band" in played.text
    assert tinfish("battle premuda-1918 --set ww1.small_craft=false --json").json["refused"][0]["rule"] == "T9"


def test_a_rule_is_shown_with_our_ruling_on_it(tinfish):
    assert "the stick's end is in range. [ruling]" in tinfish("rules show T2").text


def test_names_that_look_like_markup_stay_text(tinfish):
    ran = tinfish("ww1 damage --seed 1 --target", "name=[bold]Ägir[/] \x1b[2J:ship:,kind=BB")
    assert "[bold]Ägir[/] [2J:ship:" in ran.text
    assert "\x1b" not in ran.out


def test_a_solo_game_is_played_saved_and_resumed(tinfish, monkeypatch, tmp_path):
    game = tmp_path / "solo.tinfish"
    assert "Old Reliable" in tinfish("new ww1-teaching --seed 1", game).out
    assert tinfish("new ww1-teaching", game).code == 2
    typed(monkeypatch, "help", "look flotilla", "flotilla steer 190", "nonsense", "", "ships", "quit")
    first = tinfish("play", game)
    assert "to 190°" in first.text
    assert "Not taken" in first.text
    assert "winner" not in tinfish("log --json", game).json
    typed(monkeypatch, *["auto"] * 30)
    second = tinfish("play", game)
    assert "So far:" in second.text
    assert f"Victory for {tinfish('log --json', game).json['winner']}" in second.text


def test_a_table_game_from_a_script(tinfish, monkeypatch, tmp_path):
    game = tmp_path / "table.tinfish"
    tinfish("new jutland-evening --table", game)
    typed(monkeypatch, "v28 torpedo marlborough 10cm x2 3 7 6 6 6", "end")
    assert tinfish("play --json", game).json["sunk"] == ["Marlborough"]
    assert "#1 v28 torpedo marlborough" in tinfish("log", game).text


def test_a_saved_battle_has_the_same_log(tinfish, tmp_path):
    played = tinfish("battle ww1-teaching --seed 4 --number 2 --json --save", tmp_path / "game").json
    logged = tinfish("log --json", tmp_path / "game").json
    assert [played[key] for key in ("winner", "sunk", "events")] == [
        logged[key] for key in ("winner", "sunk", "events")
    ]


def test_a_copied_scenario_can_be_edited_and_played(tinfish, tmp_path):
    copy = tmp_path / "mine.toml"
    tinfish("scenarios ww1-teaching --copy", copy)
    copy.write_text(copy.read_text(encoding="utf-8").replace('"Attackers"', '"Us"'), encoding="utf-8")
    assert list(tinfish("simulate -n 5 --json", copy).json["outcomes"]) == ["Us", "Defenders", "draw"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("battle jutland-nite", "jutland-night"),
        ("battle missing.toml", "missing.toml"),
        ("battle ww1-teaching --seed -1", "-1"),
        ("simulate ww1-teaching -n 0", "'0'"),
        ("simulate ww1-teaching -n 99999999999", "99999999999"),
        ("simulate ww1-teaching --captain Atackers=random", "Attackers"),
        ("simulate ww1-teaching --captain Attackers", "Germany=random"),
        ("simulate ww1-teaching --engine turbo", "turbo"),
        ("log no-such-game", "no such game"),
        ("new ww1-teaching no/such/folder/game", "folder"),
        ("ww1 torpedo --range 5 --set d10=0-9", "ww1.d10"),
        ("ww1 torpedo", "--range"),
    ],
)
def test_bad_input_exits_2_with_the_cause(tinfish, line, says):
    ran = tinfish(line)
    assert ran.code == 2
    assert says in ran.err


@pytest.mark.parametrize("line", ["ww1 torpedo --range 10 --odds", "mtb night s=2 --ship destroyer --seed 1"])
def test_a_single_attack_loads_nothing_heavy(line):
    script = f"import sys, tinfish.cli.main as m; m.run({line.split()}); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    assert "tinfish.core.odds" in loaded
    assert not {"pydantic", "tinfish.naval.referee"} & set(loaded)
    assert not {"numba", "numpy", "fastapi", "uvicorn", "starlette", "reportlab", "matplotlib"} & set(loaded)


@pytest.mark.parametrize(
    "line", ["ww1 damage --target Ägir --odds", "battle premuda-1918 --seed 1", "rules show T13", "--help"]
)
def test_a_console_without_unicode(line):
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    ran = subprocess.run([sys.executable, "-m", "tinfish", *line.split()], capture_output=True, env=environment)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert ran.stdout.isascii()


def test_the_help_shows_no_value_after_a_switch(tinfish):
    """Nobody should be led to type `--odds true`. Typer words its own `--help`."""

    def lines(name, command):
        yield name
        for inner, each in getattr(command, "commands", {}).items():
            yield from lines(f"{name} {inner}", each)

    for line in lines("", typer.main.get_command(_application([]))):
        shown = tinfish(f"{line} --help").out
        assert "Usage" in shown
        assert [row for row in shown.splitlines() if "<bool>" in row and "--help" not in row] == []
