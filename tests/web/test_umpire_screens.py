"""The umpire's screen and the room display, in Chromium."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tinfish.game.game import open_game
from tinfish.library.scenario_reader import scenario_files

pytestmark = pytest.mark.usefixtures("scenarios_of_1_0")

PHONE = {"width": 360, "height": 740}


def start(server, scenario, table=True):
    asked = {"scenario": scenario, "players": ["", "" if table else "captain"], "seed": "3", "table": table}
    return httpx.post(f"{server.url}/api/games", json=asked, trust_env=False, timeout=60).json()["id"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(control):
    with control.page.expect_response("**/orders"):
        control.click()
    expect(control.page.locator("[aria-busy=true]")).to_have_count(0)


def enter(page, *lines):
    entry = page.get_by_label("Entry", exact=True)
    for line in lines:
        entry.fill(line)
        entry.press("Enter")
        expect(entry).to_have_value("")


def log_of(page, name):
    return page.locator(".fleets").get_by_role("article", name=name, exact=True)


def weapons(page):
    return page.locator("dialog [data-field=verb] label")


@pytest.fixture
def table(page, server):
    page.goto(f"/#/game/{start(server, 'ww1-teaching')}")
    return page


def test_overruling_takes_the_attack_that_is_on_the_form(table):
    button(table, "Otter attacks").click()
    table.get_by_label("Range").fill("50")
    button(table, "Enter the attack").click()
    expect(table.get_by_text("Refused under T1.")).to_be_visible()
    table.get_by_label("Range").fill("30")
    table.get_by_role("radio", name="Terrier").check()
    button(table, "Overrule, and take it").click()
    expect(table.locator("dialog .is-launch")).to_contain_text("at Terrier, 30 cm away")


def test_a_typed_line_can_be_overruled_only_until_it_is_changed(table):
    entry = table.get_by_label("Entry", exact=True)
    entry.fill("otter t terrier 50 9")
    entry.press("Enter")
    expect(table.get_by_text("Refused under T1.")).to_be_visible()
    entry.fill("stoat t terrier 30 9")
    expect(button(table, "Overrule, and take it")).to_have_count(0)
    entry.press("Enter")
    button(table, "Overrule, and take it").click()
    expect(log_of(table, "Stoat")).to_contain_text("3/4")
    expect(log_of(table, "Otter")).to_contain_text("4/4")
    expect(entry).to_have_value("")


def test_the_form_keeps_its_dice_and_takes_a_range_with_its_unit(table):
    button(table, "Otter attacks").click()
    table.get_by_role("radio", name="Guns").check()
    table.get_by_label("Range").fill("10 cm")
    table.get_by_label("Dice", exact=True).fill("9")
    button(table, "Ahead or astern").click()
    table.get_by_role("radio", name="Torpedo").check()
    button(table, "Enter the attack").click()
    expect(table.locator("dialog .events")).to_contain_text(re.compile("10 cm away.*rolled 9: miss"))


def test_by_day_a_whole_counter_launches_and_there_is_no_night_attack(new_page, server):
    page = new_page(**PHONE)
    page.goto(f"/#/game/{start(server, 'mtb-teaching')}")
    button(page, "Vosper 1 attacks").click()
    expect(weapons(page)).to_have_text(["Guns", "Torpedo"])
    page.get_by_role("radio", name="Torpedo", exact=True).check()
    page.get_by_role("radio", name="All of").check()
    page.get_by_label("Range").fill("1 hex")
    button(page, "Enter the attack").click()
    expect(page.locator("dialog .is-launch")).to_contain_text("launches 4 torpedoes")
    button(page, "Done").click()
    press(button(page, "Next impulse"))
    expect(page.locator(".desk h2")).to_contain_text("Impulse 2")


def test_a_raid_is_made_by_boats_and_the_room_is_told_of_its_sinkings(new_page, server):
    page, room, game = new_page(), new_page(height=720), start(server, "lyme-bay")
    page.goto(f"/#/game/{game}")
    room.goto(f"/#/game/{game}/room")
    button(page, "S-boat 1 attacks").click()
    expect(button(page, "Azalea attacks")).to_have_count(0)
    expect(weapons(page)).to_have_count(0)
    page.get_by_role("radio", name="Azalea").check()
    button(page, "Surprise").click()
    page.get_by_label("Dice", exact=True).fill("6 " * 14)
    button(page, "Enter the attack").click()
    expect(room.locator(".latest")).to_contain_text("Azalea is SUNK")


def test_t5_holds_for_a_late_torpedos_damage_entered_through_edit(table):
    enter(table, "terrier guns otter 5cm 1 1 5", "stoat t terrier 3cm no-damage 1")
    expect(log_of(table, "Otter")).to_contain_text("2/3")
    button(table, "Edit the log of Terrier").click()
    table.get_by_label("Amount").fill("3")
    button(table, "Enter the damage").click()
    expect(table.get_by_text("Say what caused it")).to_be_visible()
    table.get_by_role("radio", name="A torpedo").check()
    button(table, "Enter the damage").click()
    expect(table.locator("dialog .events")).to_contain_text("Terrier was sunk before this turn's gunnery")
    expect(log_of(table, "Otter")).not_to_contain_text("2/3")


def test_an_earlier_edit_does_not_raise_a_ship_that_a_late_torpedo_sinks(table):
    enter(table, "next")
    button(table, "Edit the log of Terrier").click()
    table.get_by_label("Hull", exact=True).fill("2")
    button(table, "Correct her log").click()
    button(table, "Done").click()
    enter(table, "otter t terrier 3cm 1 6 6")
    expect(log_of(table, "Terrier").locator(".fate")).to_have_text("Sunk")
    expect(log_of(table, "Terrier").locator(".fate")).to_have_css("color", "rgb(168, 50, 42)")  # red


@pytest.mark.parametrize("sinking", [["otter t terrier 3cm 1 6 6", "next"], ["terrier set hull 0"]])
def test_a_ship_sunk_this_turn_still_launches(table, sinking):
    enter(table, *sinking)
    button(table, "Terrier attacks").click()
    table.get_by_label("Range").fill("5")
    table.get_by_label("Dice", exact=True).fill("9")
    button(table, "Enter the attack").click()
    expect(table.locator("dialog .is-launch")).to_contain_text("Terrier launches 1")
    button(table, "Done").click()
    enter(table, "turn")
    expect(button(table, "Terrier attacks")).to_have_count(0)


def test_the_room_shows_a_late_entry_as_the_latest(table, new_page):
    room = new_page()
    room.goto(f"{table.url}/room")
    enter(table, "terrier guns otter 5cm 9", "stoat t old 20cm 9")
    expect(room.locator(".latest")).to_contain_text("Stoat launches")
    enter(table, "undo")
    expect(room.locator(".latest")).to_contain_text("Terrier's main battery")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768), (1920, 1080)])
def test_the_room_has_all_of_surigao_on_the_screen(new_page, server, width, height):
    page, room, game = new_page(), new_page(width=width, height=height), start(server, "surigao-strait")
    page.goto(f"/#/game/{game}")
    room.goto(f"/#/game/{game}/room")
    enter(page, "section1 attack nishimura no-surprise 6 6 6 6 6 6", "end")
    expect(room.locator("h1")).to_contain_text("The umpire has ended the battle")
    ships = room.locator("li").evaluate_all("all => all.map((each) => each.getBoundingClientRect().bottom)")
    lines = room.locator(".latest p").evaluate_all("all => all.map((each) => each.getBoundingClientRect().bottom)")
    latest = room.locator(".latest").bounding_box()
    assert len(ships) == 53
    assert max(ships) <= latest["y"]
    assert max(lines) <= latest["y"] + latest["height"] + 1 <= height
    assert room.locator(".name").evaluate_all("all => all.every((each) => each.scrollWidth <= each.clientWidth)")


@pytest.mark.parametrize(
    ("table", "asks", "agrees"),
    [(True, "End the battle on this score", "End the battle"), (False, "Give up the battle", "Give up")],
)
def test_ending_and_giving_up_are_confirmed(page, server, table, asks, agrees):
    game = start(server, "ww1-teaching", table)
    page.goto(f"/#/game/{game}")
    button(page, "Game…").click()
    button(page, asks).click()
    button(page, "Cancel").click()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    with open_game(server.folder / "games" / f"{game}.tinfish") as saved:
        assert saved.winner is None
    button(page, asks).click()
    button(page, agrees).click()
    expect(page.locator(".verdict")).to_be_visible()


def click_of_a_run(page, x, y, count):
    page.mouse.move(x, y)
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


def touch(page, x, y, _count):
    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(("table", "control"), [(True, ".steps .primary"), (False, ".carry-out")])
@pytest.mark.server_only("requests to count")
@pytest.mark.parametrize("tap", [click_of_a_run, touch])
def test_a_second_tap_just_after_the_answer_is_not_another_phase(page, server, table, control, tap):
    game = start(server, "ww1-teaching", table)
    page.clock.install()
    page.goto(f"/#/game/{game}")
    expect(page.locator(control)).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    before, place = page.locator(".log").inner_text(), page.locator(control).bounding_box()
    sent = []
    page.on("request", lambda request: request.url.endswith("/orders") and sent.append(request))
    tap(page, place["x"] + 20, place["y"] + 15, 1)
    expect(page.locator(".log")).not_to_have_text(before, use_inner_text=True)
    tap(page, place["x"] + 22, place["y"] + 16, 2)
    page.clock.run_for(600)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    assert len(sent) == 1
    with page.expect_response("**/orders"):
        page.locator(control).click()
    assert len(sent) == 2


def test_the_umpire_plays_on_past_the_last_turn(table):
    enter(table, "turn", "turn", "turn", "turn")
    expect(table.locator(".verdict")).to_contain_text("The last turn is over")
    expect(table.locator(".log")).not_to_contain_text("turn!")
    press(button(table, "Play another turn"))
    expect(table.locator(".clock")).to_contain_text("Turn 5 of 5")
    expect(button(table, "Play another turn")).to_be_hidden()


def test_m4_the_umpire_taps_a_real_die_for_daylight(page, server):
    text = re.sub(r"boats_out = true", "boats_out = false", scenario_files()["mtb-teaching"].read_text("utf-8"))
    (server.folder / "scenarios").mkdir(parents=True, exist_ok=True)
    (server.folder / "scenarios" / "dawn.toml").write_text(text, "utf-8")
    page.goto(f"/#/game/{start(server, 'dawn')}")
    for face, result in (("6", "stay in harbour"), ("1", "may deploy by day")):
        button(page, "Roll for daylight").click()
        button(page, face).click()
        expect(page.locator(".log")).to_contain_text(f"rolled {face}: its boats {result}")
        expect(page.locator("dialog")).to_have_count(0)
    enter(page, "next")
    expect(button(page, "Roll for daylight")).to_be_hidden()


def test_what_happens_between_turns_is_shown_by_the_button(table):
    enter(table, "Otter set stopped 1")
    press(button(table, "Next turn"))
    outcome = table.locator(".outcome-of-phase")
    expect(outcome).to_contain_text("Otter")
    expect(outcome).to_contain_text("engines")
    press(button(table, "Undo"))
    expect(outcome).to_be_hidden()
