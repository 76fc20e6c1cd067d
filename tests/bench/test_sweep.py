import csv
import io
import subprocess
import sys

import pytest
from building import group, scenario

from tinfish import BadInput, Rules, compare, simulate
from tinfish.simulation.bench.sweep import read_values, sweep


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1..4", ["1", "2", "3", "4"]),
        ("-1..1", ["-1", "0", "1"]),
        ("12..21:4", ["12", "16", "20"]),
        ("0,1..0,3:0,1", ["0.1", "0.2", "0.3"]),
        ("2 to 6 by 2", ["2", "4", "6"]),
        ("1-10, 0-9", ["1-10", "0-9"]),
        ("5,4,3; 6,5,4", ["5,4,3", "6,5,4"]),
        ("1..2,8", ["1", "2", "8"]),
        (range(3), [0, 1, 2]),
    ],
)
def test_values(typed, values):
    assert read_values(typed) == values


@pytest.mark.parametrize("typed", ["", "4..1", "1..1000000", "1..5:0", "a..b", range(10**12)])
def test_bad_values(typed):
    with pytest.raises(BadInput):
        read_values(typed)


def test_a_value_at_which_nobody_wins_is_not_the_only_one_named():
    found = sweep("ww1-mirror", "margin", [100_000, 0], 6, seed=1)
    assert (found.points[0].chances["draw"].estimate, found.points[0].even) == (1, True)
    assert "are draws. Of the values at which most are won, the nearest is 0." in found.summary
    drawn = compare("ww1-mirror", {"margin": 100_000}, 2, seed=1).changed
    assert drawn.summary.endswith("Most battles are draws.")


def test_equal_forces_are_nearest_to_even():
    found = sweep("ww1-mirror", "Red Flotilla", [1, 6, 12], 400, seed=1, engine="compiled")
    assert found.nearest_even == "6"
    assert [point.even for point in found.points] == [False, True, False]
    assert found.points[0].lead.high < 0 < found.points[2].lead.low


def test_each_point_is_what_simulate_gives():
    found = sweep("ww1-mirror", "ww1.launches.destroyer", "0..1", 100, seed=5, engine="compiled")
    for value, point in enumerate(found.points):
        rules = Rules(settings={"ww1.launches.destroyer": value})
        assert point.chances == simulate("ww1-mirror", 100, seed=5, rules=rules, engine="compiled").chances


def test_a_force_that_the_rules_forbid_is_left_out_and_said_so(tinfish):
    answer = tinfish("sweep mtb-mirror 'Red MGBs=6,200' -n 3 --json").json
    assert [point["value"] for point in answer["points"]] == ["6"]
    assert answer["refused"]["200"].startswith("M2")
    assert tinfish("sweep mtb-mirror 'Red MGBs=200,201' -n 3").code == 1


def test_names_stay_text_in_a_spreadsheet_and_a_plot():
    red, blue = [group("=1+1 $x_{$", "V1", at=(0, 0))], [group("B", "B1", at=(0, 10))]
    found = sweep(scenario(red, blue, {"name": "@SUM(A1)"}, turns=1), "=1+1 $x_{$", "1..2", 2, seed=1)
    rows = list(csv.reader(io.StringIO(found.export("csv").decode("utf-8-sig"))))
    assert rows[0][:3] == ["'=1+1 $x_{$", "battles", "'@SUM(A1) wins"]
    assert not any(cell.startswith(("=", "@", "+")) for row in rows for cell in row)
    assert found.export("png").startswith(b"\x89PNG")


def test_the_command_writes_its_files(tinfish, tmp_path):
    table, plot = tmp_path / "t.csv", tmp_path / "p.pdf"
    ran = tinfish("sweep ww1-teaching ww1.modifiers.torpedo.fast=-1..0 -n 4 --csv", table, "--plot", plot)
    assert "nearest to even" in ran.text
    rows = list(csv.reader(table.read_text("utf-8-sig").splitlines()))
    assert [row[:2] for row in rows[1:]] == [["-1", "4"], ["0", "4"]]
    assert sorted(row[-1] for row in rows[1:]) == ["", "yes"]
    assert plot.read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("flags", ["--plot x.bmp", "--plot nowhere/x.png", "--csv x.tinfish"])
def test_a_bad_file_name_is_refused_before_the_run(tinfish, flags):
    assert tinfish(f"sweep ww1-mirror turns=1..9 -n 1000000000 {flags}").code == 2


def test_ctrl_c_gives_the_points_so_far():
    def interrupt(now):
        if now.done > 50:
            raise KeyboardInterrupt

    found = sweep("ww1-teaching", "turns", "1..50", 50, seed=1, engine="compiled", watcher=interrupt)
    assert found.stopped
    assert [point.value for point in found.points] == ["1", "2"]


def test_a_table_alone_loads_no_plotting_and_a_chart_no_simulator():
    code = "from tinfish.cli.main import run; import sys; run('chart ww1 torpedo'.split()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split()
    assert not {b"matplotlib", b"numba", b"numpy"} & set(loaded)
