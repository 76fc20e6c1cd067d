"""The Set up page, used badly, in a real browser."""

import pytest

from tinfish.library.rules import rulebook
from tinfish.library.scenario_reader import load_scenario, rulebook_for

expect = pytest.importorskip("playwright.sync_api").expect


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def downloaded(page, tmp_path):
    expect(page.locator(".setup .status")).to_contain_text("ready to play")
    with page.expect_download() as saved:
        press(page, "Download")
    saved.value.save_as(tmp_path / "mine.toml")
    return load_scenario(tmp_path / "mine.toml")


def test_an_objective_keeps_to_its_group_and_takes_its_exit_with_it(page, tmp_path):
    page.goto("/#/setup?from=/mtb")
    expect(page.get_by_label("Weather")).to_be_visible()
    raiders, defenders = (page.get_by_role("region", name=f"Side {number}") for number in (1, 2))
    press(page, "Add a group to side 2")
    defenders.get_by_role("combobox", name="Add a ship to group 2").select_option("escort")
    defenders.get_by_role("button", name="Add a ship to group 2").click()
    press(raiders, "Convoy")
    names = defenders.get_by_label("Group", exact=True)
    names.last.fill("")
    names.last.press_sequentially("Convoy escort")
    names.first.fill("")
    names.first.press_sequentially("Tankers")
    press(page, "Add an objective to side 2")
    defenders.get_by_label("Goal").last.select_option("get-through")
    expect(page.locator(".opening .exit")).to_have_count(1)
    press(page, "Remove objective 2 of side 2")
    first, second = downloaded(page, tmp_path).sides
    assert (first.objectives[0].ships, second.exit) == (("Tankers",), None)

    press(page, "Remove group 1 of side 2")
    for _ in range(2):
        expect(raiders).to_contain_text("This objective has no ships")
        press(page, "Save and play")
        expect(page.locator(".status")).to_contain_text("1 fault")
        page.reload()
    press(raiders, "All ships")
    assert downloaded(page, tmp_path).sides[0].objectives[0].ships == ()


def test_the_keyboard_keeps_its_place_when_a_ship_is_removed(page):
    page.goto("/#/setup")
    page.get_by_role("button", name="Remove Destroyer from group 1 of side 2").press("Enter")
    expect(page.get_by_role("region", name="Side 2").get_by_label("Heading")).to_be_focused()


def test_a_ship_is_moved_ahead_to_lead_her_group(page, tmp_path):
    page.goto("/#/setup")
    page.get_by_role("combobox", name="Add a ship to group 1 of side 1").select_option("Lion")
    press(page, "Add a ship to group 1 of side 1")
    page.get_by_role("button", name="ahead in group 1 of side 1").click()
    ships = downloaded(page, tmp_path).sides[0].groups[0].ships
    assert [ship.name for ship in ships[:2]] == ["Lion", "Destroyer 1"]


def test_ships_are_named_and_keep_their_count(page, tmp_path):
    page.goto("/#/setup")
    page.get_by_role("combobox", name="Add a ship to group 1 of side 1").select_option("Lion")
    press(page, "Add a ship to group 1 of side 1")
    side = page.get_by_role("region", name="Side 1")
    side.get_by_text("Ships' names").click()
    side.get_by_label("Name 1: destroyer").fill("Wasp")
    side.get_by_label("Name 2: Lion").fill("Leopard")
    expect(side).to_contain_text("Leopard (Lion)")
    ships = downloaded(page, tmp_path).sides[0].groups[0].ships
    assert [ships[0].name, ships[1].name, ships[-1].name] == ["Wasp 1", "Wasp 2", "Leopard"]
    side.get_by_label("Name 2: Lion").fill("")
    assert downloaded(page, tmp_path).sides[0].groups[0].ships[-1].name == "Lion"


def test_the_way_of_playing_is_kept_while_the_battle_is_changed(page):
    page.goto("/#/scenario/coronel-1914")
    for choice in ("On a real table", "Real dice"):
        page.get_by_role("radio", name=choice).check()
    page.get_by_role("link", name="Change this battle").click()
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Coronel (my version)")
    press(page, "Save and play")
    for choice in ("On a real table", "Real dice"):
        expect(page.get_by_role("radio", name=choice)).to_be_checked()


def test_a_second_tab_neither_overwrites_a_save_nor_takes_a_draft(page, new_page, server):
    page.goto("/#/setup")
    press(page, "Save")
    expect(page.locator("#toasts")).to_contain_text("Saved")
    other = new_page(beside=page)
    other.goto("/#/setup")
    page.get_by_label("Turns").fill("5")
    other.get_by_label("Turns").fill("7")
    page.reload()
    expect(page.get_by_label("Turns")).to_have_value("5")
    press(page, "Save")
    expect(page.locator("#toasts")).to_contain_text("Saved")
    press(other, "Save")
    expect(other.get_by_role("dialog")).to_contain_text("has been changed since you opened it")
    press(other, "Cancel")
    assert load_scenario(server.folder / "scenarios" / "My battle.toml").turns == 5
    press(other, "Save")
    press(other, "Replace it")
    expect(other.locator("#toasts")).to_contain_text("Saved")
    assert load_scenario(server.folder / "scenarios" / "My battle.toml").turns == 7


def test_a_navys_boats_are_shown_and_a_force_that_makes_no_game_is_not_ready(new_page):
    page = new_page(width=360, height=740)
    page.goto("/#/setup?from=/mtb")
    raiders, status = page.get_by_role("region", name="Side 1"), page.locator(".status")
    expect(raiders).to_contain_text("At least half of its boats must be Vospers")
    expect(raiders.locator(".broken")).to_have_count(0)
    page.get_by_label("Weather").select_option("gale")
    expect(status).to_contain_text("Not ready")
    press(page, "Save and play")
    expect(page.get_by_role("dialog")).to_contain_text("there can be no combat")
    press(page, "Cancel")
    page.get_by_label("Weather").select_option("clear")
    press(page, "Add a group to side 1")  # a fault elsewhere hides nothing
    raiders.get_by_label("Navy").first.select_option("Germany")
    expect(raiders.locator(".broken").first).to_contain_text("Germany has Vospers from 1943")
    expect(raiders.locator(".barred").filter(has_text="Vosper").first).to_contain_text("not for this navy")
    press(page, "Remove group 2 of side 1")
    expect(status).to_contain_text("Refused")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_scenarios_own_house_rules_are_edited_and_bear_on_its_boats(page, tmp_path):
    page.goto("/#/setup?from=/mtb")
    press(page, "Give it house rules")
    hull = page.locator('[name="mtb.classes.vosper.hull"]')
    hull.fill("many")
    expect(page.get_by_role("dialog")).to_contain_text("1 fault")
    hull.fill("7")
    expect(page.get_by_role("dialog")).to_contain_text("1 change, no faults")
    press(page, "Done")
    expect(page.get_by_role("region", name="Side 1")).to_contain_text("hull 7")
    assert rulebook_for(downloaded(page, tmp_path)).settings.whole("classes.vosper.hull") == 7
    press(page, "Edit its house rules")
    expect(hull).to_have_value("7")
    press(page, "Restore mtb.classes.vosper.hull")
    expect(page.get_by_role("dialog")).to_contain_text("0 changes")
    page.keyboard.press("Escape")
    assert rulebook_for(downloaded(page, tmp_path)) is rulebook(None, "mtb")


NO_BOATS = dict.fromkeys(("mas", "vosper", "mgb", "elco", "s"), 0)


def draft(raiders=None, **more):
    boats = {"name": "Boats", "boats": {"vosper": 4}} | (raiders or {})
    sides = [
        {"name": "A", "navy": "Britain", "groups": [boats]},
        {"name": "B", "groups": [{"name": "Convoy", "ships": ["transport"]}]},
    ]
    return {"scenario": {"rules": "mtb", "title": "Mine", "sides": sides, **more}}


@pytest.mark.parametrize(
    ("asked", "says"),
    [
        (draft(), None),
        (draft(conditions={"weather": "gale"}), "no combat"),
        (draft(conditions={"weather": "gale"}, settings={"sighting": {"gale": [2, 1]}}), None),
        (draft({"pick": 3}), "may pick only 3"),
        (draft({"boats": {}, "pick": 3}), None),
        (draft({"boats": {}, "pick": 3}, settings={"years": {"britain": NO_BOATS}}), "can pick no boats"),
        (draft(margin=1000), "will be a draw"),
    ],
)
def test_doubts(client, asked, says):
    doubts = client.post("/api/setup/check", json=asked).json()["doubts"]
    assert [says in each for each in doubts] == ([True] if says else [])


def test_a_player_who_picks_boats_is_shown_the_navys_classes_and_limits(page, client):
    client.post("/api/setup/save", json=draft({"pick": 6}, conditions={"boats_out": "yes"}))
    page.goto("/#/scenario/Mine")
    page.get_by_text("Two players").first.click()
    page.locator("form button.primary").click()
    form = page.locator("[data-flotilla=Boats]")
    expect(form.get_by_label("Limits")).to_contain_text("At least half of its boats must be Vospers")
    expect(form.locator("[data-field=vosper]")).to_contain_text("hull")


def test_rules_that_were_saved_elsewhere_are_not_replaced_unasked(client):
    def save(needs, **more):
        return client.post("/api/house-rules", json={"name": "Club", "changes": {"mtb.daylight.needs": needs}, **more})

    save(2)
    opened = client.get("/api/house-rules").json()[0]["version"]
    assert [save(needs, replaces=opened).status_code for needs in (3, 4)] == [200, 409]
    assert client.get("/api/house-rules/Club").json()["changes"] == {"mtb.daylight.needs": 3}


def drag(page, grip, right, down):
    grip.scroll_into_view_if_needed()
    box = grip.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=2)
    page.mouse.up()


def test_a_search_is_set_up_with_a_report_an_area_a_patrol_line_and_a_way_out(page, tmp_path):
    page.goto("/#/setup")
    blue, red = (page.get_by_role("region", name=f"Side {number}") for number in (1, 2))
    expect(page.get_by_role("button", name="Add a report to side 1")).to_be_hidden()
    page.get_by_text("Fog of war, breaking off and changing light").click()
    page.get_by_role("checkbox", name="Fog of war Whether").check()
    press(page, "Add a change")
    page.get_by_role("group", name="Change 1").get_by_label("Visibility").fill("25")
    page.get_by_label("What changes in change 1").select_option("night")

    blue.get_by_text("Reports, start area and way out").click()
    press(page, "Add a report to side 1")
    blue.get_by_label("It says").fill("Smoke to the north.")
    blue.get_by_label("Ships to expect").select_option("destroyer")
    press(page, "Expect them in report 1 of side 1")
    press(page, "Destroyer expected: one more")
    blue.get_by_text("Arrival, start area and patrol line").click()
    press(page, "Add a patrol line to group 1 of side 1")
    red.get_by_text("Reports, start area and way out").click()
    press(page, "Add a start area to side 2")
    press(page, "Add a way out to side 2")
    red.get_by_label("Leave towards").select_option("bearing")
    red.get_by_label("Bearing, in degrees").fill("400")
    expect(red).to_contain_text("outside the limits, 0 to 360")
    page.get_by_label("Opening range").fill("70")
    red.get_by_label("Bearing, in degrees").fill("200")  # last, so that the chart is final once the fault has gone
    expect(page.locator(".setup .status")).to_contain_text("ready to play")
    for mark in ("area", "patrol", "report", "exit"):
        expect(page.locator(f".opening .{mark}")).to_have_count(1)
    drag(page, page.locator(".opening .patrol .grip").last, 0, -40)
    page.reload()

    made = downloaded(page, tmp_path)
    first, second = made.sides
    assert made.has("fog_of_war")
    assert [(each.turn, each.conditions) for each in made.changes] == [(7, {"visibility": 25, "night": "yes"})]
    (report,) = first.reports
    assert (report.says, report.at, report.expect) == ("Smoke to the north.", (0, 40), {"destroyer": 2})
    still, dragged = first.groups[0].patrol
    assert (still, dragged[0]) == ((-30, -30), 30)
    assert dragged[1] > -30
    assert (second.area, second.exit.heading) == ((30, 15), 200)


def test_a_turn_that_never_comes_is_shown_beside_its_field(page):
    page.goto("/#/setup")
    blue = page.get_by_role("region", name="Side 1")
    blue.get_by_text("Arrival, start area and patrol line").click()
    blue.get_by_label("Arrives in turn").fill("13")
    expect(blue).to_contain_text("Turn 13 never comes: the battle has 12 turns")
    expect(blue).to_contain_text("One must be there in turn 1")
    blue.get_by_label("Arrives in turn").fill("")
    expect(page.locator(".setup .status")).to_contain_text("ready to play")
