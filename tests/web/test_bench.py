import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tinfish.library.scenario_reader import scenario_files

ENDLESS = {"scenario": "ww1-mirror", "battles": "100000000", "seed": "1"}


def until(client, tool, holds):
    deadline = time.monotonic() + 240
    while not holds(run := client.get(f"/api/bench/{tool}").json()):
        assert time.monotonic() < deadline, run
        time.sleep(0.05)
    return run


def finished(client, tool, asked):
    assert client.post(f"/api/bench/{tool}", json=asked).status_code == 200
    return until(client, tool, lambda run: not run["running"])


def test_a_long_run_reports_progress_and_stops_with_the_results_so_far(client):
    client.post("/api/bench/simulate", json=ENDLESS)
    seen = until(client, "simulate", lambda run: run["progress"] and run["progress"]["done"])
    client.post("/api/bench/simulate/stop")
    result = until(client, "simulate", lambda run: not run["running"])["result"]
    assert result["stopped"]
    assert seen["progress"]["done"] <= result["battles"] == sum(result["outcomes"].values())


def test_a_run_that_is_stopped_at_once_or_replaced_leaves_no_process(client):
    runs = []
    for _ in range(2):
        client.post("/api/bench/simulate", json=ENDLESS)
        runs.append(client.app.state.bench["simulate"])
    client.post("/api/bench/simulate/stop")
    run = until(client, "simulate", lambda run: not run["running"])
    assert "errors" not in run
    assert all(each._process.poll() is not None for each in runs)


@pytest.fixture
def no_processes(monkeypatch):
    def refuse(*_, **__):
        raise OSError(138, "processes are not supported")

    monkeypatch.setattr(subprocess, "Popen", refuse)


def test_without_processes_a_run_goes_in_slices_and_can_be_stopped(client, no_processes):
    assert client.post("/api/bench/simulate", json=ENDLESS | {"scenario": "ww1-teaching"}).json()["inline"]
    first = until(client, "simulate", lambda run: run["progress"] and run["progress"]["done"])
    later = until(client, "simulate", lambda run: run["progress"]["done"] > first["progress"]["done"])
    client.post("/api/bench/simulate/stop")
    result = client.get("/api/bench/simulate").json()["result"]
    assert result["summary"].startswith("Stopped early") and result["battles"] >= later["progress"]["done"]
    assert "stopped-simulate.csv" in client.get("/api/bench/simulate/simulate.csv").headers["content-disposition"]
    assert "backwards" in finished(client, "sweep", ENDLESS | {"values": "3..1"})["errors"][0]["message"]


@pytest.mark.parametrize("tool", ["simulate", "compare", "sweep", "balance", "attack"])
def test_every_result_can_be_downloaded_and_is_the_same_inline(client, tool, request):
    asked = {"scenario": "ww1-teaching", "battles": "2", "seed": "1", "changes": [["ww1.d10", "0-9"]]}
    asked |= {"key": "margin", "values": "0,9", "attack": "ww1 torpedo", "range": "10"}

    def table():
        assert finished(client, tool, asked)["result"]
        assert client.get(f"/api/bench/{tool}/{tool}.png").content.startswith(b"\x89PNG")
        return client.get(f"/api/bench/{tool}/{tool}.csv").text

    apart = table()
    request.getfixturevalue("no_processes")
    assert table() == apart and len(apart.splitlines()) > 1


def test_inline_with_no_threads_loads_numpy_and_matplotlib_only_when_they_are_needed(tmp_path):
    script = f"""
import sys, threading
from tinfish.web.app import create_app
from tinfish.web.bench_run import begin
from tinfish.web.routes.bench import Asked

def refuse(_):
    raise RuntimeError("can't start new thread")

def played(tool, **asked):
    run = begin(files, tool, Asked(**asked).model_dump())
    while run.latest()["running"]:
        pass
    assert run.state["inline"] and run.state["result"]
    return run

def loaded():
    return [name for name in ("numpy", "matplotlib") if name in sys.modules]

threading.Thread.start = refuse
from pathlib import Path
files = create_app(Path({str(tmp_path)!r})).state.user_files
assert played("chart", attack="ww1 torpedo").file("chart.csv") and loaded() == []
run = played("simulate", scenario="ww1-teaching", battles="2")
assert loaded() == ["numpy"]
assert run.file("simulate.png") and loaded() == ["numpy", "matplotlib"]
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr


def test_a_ships_speed_is_swept(page):
    page.goto("/#/bench/sweep")
    page.get_by_label("Scenario").select_option("ww1-teaching")
    page.get_by_label("What to vary").select_option(label="Stoat…")
    page.get_by_label("Which figure").select_option(label="Top speed in knots")
    page.get_by_label("Values").fill("10,30")
    page.get_by_label("Battles for each value").fill("3")
    page.get_by_role("button", name="Sweep").click()
    expect(slowly(page.get_by_role("heading", name="Stoat, top speed in knots"))).to_be_visible()


def test_a_result_is_put_into_the_scenario_and_is_then_out_of_date(page):
    page.goto("/#/setup")
    page.get_by_label("Turns").fill("2")
    page.get_by_role("button", name="Save and test").click()
    page.get_by_role("radio", name="Sweep").check()
    page.get_by_label("What to vary").select_option("Red Flotilla")
    page.get_by_label("Values").fill("3,6")
    page.get_by_label("Battles for each value").fill("2")
    page.get_by_role("button", name="Sweep").click()
    slowly(page.get_by_role("link", name="Use 6")).click()
    expect(page.locator(".action-bar")).to_contain_text("Ships in Red Flotilla: 6 in place of 4. Save to keep it.")
    red = page.get_by_role("region", name="Side 2")
    expect(red.get_by_role("textbox", name="Destroyer", exact=True)).to_have_value("6")
    page.get_by_role("button", name="Save and test").click()
    page.get_by_role("radio", name="Sweep").check()
    expect(page.get_by_label("Result")).to_contain_text("has been changed since this run")
    expect(page.get_by_role("link", name="Use 6")).to_have_count(0)

    page.get_by_role("radio", name="Simulate").check()
    expect(page.get_by_role("button", name="Play the battles")).to_be_visible()
    page.get_by_role("combobox", name="Scenario").select_option("coronel-1914")
    page.get_by_role("radio", name="Sweep").check()
    expect(page.get_by_role("button", name="Sweep")).to_be_visible()
    expect(page.get_by_role("combobox", name="Scenario")).to_have_value("coronel-1914")


def test_suggested_points_are_put_into_the_scenario(page):
    page.goto("/#/setup")
    # The sides are too far apart to fight, so Red wins every battle by staying afloat.
    page.get_by_role("region", name="Side 2").get_by_label("Goal").select_option("protect")
    page.get_by_label("Turns").fill("1")
    page.get_by_label("Opening range").fill("500")
    page.get_by_role("button", name="Save and test").click()
    page.get_by_role("radio", name="Make it even").check()
    page.get_by_label("Battles for each value").fill("12")
    page.get_by_role("button", name="Suggest the points").click()
    use = slowly(page.get_by_role("region", name="Points to Red").get_by_role("link"))
    points = use.inner_text().removeprefix("Use ")
    use.click()
    expect(page.get_by_role("region", name="Side 2").get_by_label("Points each")).to_have_value(points)
    expect(page.get_by_role("region", name="Side 1").get_by_label("Points each")).to_have_value("")


def test_a_change_is_never_taken_for_a_file(client, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('[ww1]\nd10 = "0-9"\n')
    run = finished(client, "compare", {"scenario": "ww1-mirror", "battles": "2", "other_scenario": str(house)})
    assert "unknown scenario" in run["errors"][0]["message"]


def test_what_is_not_there(client):
    assert client.get("/api/bench/sweep").json() is None
    assert client.get("/api/bench/sweep/sweep.csv").status_code == 404
    assert client.post("/api/bench/nonsense", json={}).status_code == 400


def slowly(locator):
    locator.wait_for(timeout=240_000)  # the first run may have to compile
    return locator


def test_a_sweep_on_a_phone(new_page, edition):
    page = new_page(width=360, height=740)
    page.goto("/#/bench/sweep")
    page.get_by_label("Scenario").select_option("ww1-mirror")
    page.get_by_label("What to vary").select_option("Red Flotilla")
    page.get_by_label("Values").fill("9..2")
    page.get_by_label("Battles for each value").fill("40")
    page.get_by_label("Seed").fill("1")
    page.get_by_role("button", name="Sweep").click()
    expect(page.locator('[data-field="values"] .error')).to_contain_text("runs backwards")
    page.get_by_label("Values").fill("1,6,12")
    page.get_by_role("button", name="Sweep").click()
    expect(slowly(page.locator("tr.marked th"))).to_have_text("6nearest to even")
    if edition == "pocket":
        expect(page.get_by_label("Result")).to_contain_text("The plot needs Tinfish on a computer")
    else:
        expect(page.locator("picture img")).to_have_js_property("naturalWidth", 756)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the table").click()
    assert saved.value.path().read_text("utf-8-sig").startswith("Red Flotilla,battles")


def test_a_comparison_survives_a_reload_and_can_be_stopped(page):
    page.goto("/#/bench/compare")
    page.get_by_label("Scenario", exact=True).select_option("ww1-mirror")
    page.get_by_label("Change", exact=True).select_option("Red Battle Squadron")
    page.get_by_label("To", exact=True).fill("1")
    page.get_by_label("Battles").fill("100000000")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.reload()
    expect(page.get_by_label("To", exact=True)).to_have_value("1")
    slowly(page.get_by_text("of 100,000,000 battles"))
    expect(page.get_by_role("progressbar")).not_to_have_js_property("value", 0)
    page.wait_for_timeout(400)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_label("Result")).to_contain_text("Stopped early")
    expect(page.get_by_label("Result")).to_contain_text("Ships in Red Battle Squadron: 1 in place of 4")


@pytest.mark.parametrize("tool", ["chart", "attack"])
def test_single_attacks(page, tool):
    page.goto(f"/#/bench/{tool}")
    page.get_by_label("How many").fill("2")
    if tool == "attack":
        page.get_by_label("Range in cm").fill("10")
        page.get_by_label("Change", exact=True).select_option("ww1.d10")
        page.get_by_label("To", exact=True).fill("0-9")
    page.locator("form button.primary").click()
    row = "8 to 16 51%" if tool == "chart" else "One or more hits 51% 64% +13.0"
    expect(page.get_by_role("row", name=row)).to_be_visible()


def test_a_name_that_a_plot_cannot_draw_is_reported(client, folder):
    (folder / "scenarios").mkdir(parents=True)
    text = scenario_files()["ww1-teaching"].read_text("utf-8")
    (folder / "scenarios" / "mine.toml").write_text(text.replace("First torpedoes", "충무"), "utf-8")
    run = finished(client, "sweep", {"scenario": "mine", "battles": "2", "key": "turns", "values": "1,2"})
    assert "no font for 무 충" in run["warnings"][0]


def test_a_scenario_goes_to_the_bench_from_tool_to_tool_and_on_to_be_changed(page):
    page.goto("/#/scenario/coronel-1914")
    page.get_by_role("link", name="See how even it is").click()
    page.get_by_role("radio", name="Make it even").check()
    expect(page.get_by_role("button", name="Suggest the points")).to_be_visible()
    expect(page.get_by_role("radio", name="Make it even")).to_be_focused()
    expect(page.get_by_role("combobox", name="Scenario")).to_have_value("coronel-1914")
    page.get_by_role("link", name="Change this battle").click()
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Coronel (my version)")
