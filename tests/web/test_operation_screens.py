"""An operation in the browser."""

import pytest
from playwright.sync_api import expect

from tinfish import new_campaign


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start(page, title, *choices):
    page.goto("/#/campaigns")
    page.get_by_role("radio", name=title).check()
    for choice in choices:
        page.get_by_role("radio", name=choice, exact=True).check()
    press(page, "Start the campaign")


def test_a_mission_takes_three_taps_and_a_double_tap_runs_one_turn(page):
    start(page, "North Sea", "Germany")
    page.locator(".operation-list button", has_text="Scouting Group").first.click()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Which zone?")).to_be_visible()
    page.locator('[data-zone="Dogger Bank"]').click(force=True)
    expect(page.locator(".operation-list")).to_contain_text("patrol Dogger Bank")
    page.get_by_role("button", name="One turn").dblclick()
    expect(page.locator(".operation-head")).to_contain_text("Turn 2 of")
    page.reload()
    expect(page.locator(".operation-head")).to_contain_text("Turn 2 of")


@pytest.mark.server_only("a clock of its own to stop")
def test_taps_that_are_no_double_tap_all_count_however_quickly_they_come(page):
    page.clock.install()
    start(page, "North Sea", "Germany")
    expect(page.locator(".operation-head")).to_contain_text("Turn 1 of")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    for turn in (2, 3):
        press(page, "One turn")
        expect(page.locator(".operation-head")).to_contain_text(f"Turn {turn} of")


def test_two_players_hand_over_behind_a_curtain_and_all_comes_out_at_the_end(page):
    start(page, "North Sea", "A second player")
    press(page, "Show the chart for Britain")
    press(page, "Suggest missions")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    press(page, "One turn")
    expect(page.get_by_text("Pass the screen to Germany")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("Grand Fleet")
    press(page, "Show the chart for Germany")
    expect(page.locator(".force.side-1").first).to_be_attached()
    expect(page.locator(".force.side-0")).to_have_count(0)
    press(page, "More")
    press(page, "Resign")
    page.get_by_role("dialog", name="Resign the campaign?").get_by_role("button", name="Resign").click()
    expect(page.get_by_role("heading", name="Britain has won.")).to_be_visible()
    page.reload()
    press(page, "Undo")
    expect(page.locator(".operation-head")).to_contain_text("The umpire’s view")


@pytest.mark.server_only("links to give")
def test_a_linked_seat_sees_the_turn_run_when_the_other_side_is_ready(page, new_page):
    start(page, "North Sea", "A second player")
    press(page, "Invite")
    phone = new_page(width=375, height=700)
    phone.goto(page.locator(".invitation a").get_attribute("href"))
    press(phone, "One turn")
    expect(phone.get_by_text("Waiting for Germany")).to_be_visible()
    press(page, "Close")
    page.get_by_role("link", name="Germany").click()
    press(page, "One turn")
    expect(phone.locator(".operation-head")).to_contain_text("Turn 2 of")


@pytest.mark.server_only("turns to run by their route")
def test_boats_that_have_come_to_the_pool_are_deployed(page):
    start(page, "Channel", "A second player")
    expect(page.get_by_text("Pass the screen")).to_be_visible()
    campaign = page.url.split("/")[-1]
    while not page.request.get(f"/api/campaigns/{campaign}?seat=Britain").json()["view"]["sides"][0]["pool"]:
        assert page.request.post(f"/api/campaigns/{campaign}/lines?seat=umpire", data={"line": "done"}).ok
    press(page, "Show the chart for Britain")
    press(page, "Deploy")
    form = page.get_by_role("dialog")
    form.locator('[name="boats-Vosper"]').fill("2")
    form.get_by_label("The flotilla's name").fill("Newcomers")
    form.get_by_label("The base").fill("Dover")
    form.get_by_role("button", name="Deploy", exact=True).click()
    expect(page.locator(".operation-list button", has_text="Newcomers")).to_contain_text("In Dover")


def test_a_convoy_is_offered_the_port_for_its_cargo_first_and_the_umpire_can_undo(page):
    start(page, "Channel", "Britain")
    page.locator(".operation-list button", has_text="Eastern Convoy").click()
    page.keyboard.press("Enter")
    first = page.locator("[data-choice]").first
    expect(first).to_have_text("Portsmouth · 12 loads to take, at 2 points")
    first.click()
    expect(page.locator(".operation-list")).to_contain_text("transport to Portsmouth")
    for name in ("More", "The umpire’s view", "Show everything"):
        press(page, name)
    expect(page.locator(".operation-head")).to_contain_text("The umpire’s view")
    press(page, "Undo")
    expect(page.locator(".operation-list")).not_to_contain_text("transport to Portsmouth")


def test_a_force_that_is_to_sail_at_dusk_stays_in_port_all_day(page):
    start(page, "North Sea", "Germany")
    scouts = page.locator(".operation-list button", has_text="Scouting Group").first

    def run_to(turn):
        press(page, "One turn")
        expect(page.locator(".operation-head")).to_contain_text(f"Turn {turn} of")

    for turn in (2, 3):
        run_to(turn)
    expect(page.locator(".operation-head")).to_contain_text("04:00 · day")
    scouts.click()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_role("radio", name="At dusk").check()
    page.locator('[data-zone="Dogger Bank"]').click(force=True)
    expect(scouts).to_contain_text("patrol Dogger Bank")
    for turn in (4, 5, 6, 7):
        run_to(turn)
        expect(scouts).to_contain_text("In Wilhelmshaven")
    expect(page.locator(".operation-head")).to_contain_text("20:00 · night")
    press(page, "One turn")
    expect(scouts).not_to_contain_text("In Wilhelmshaven")


def test_suggest_missions_asks_before_it_replaces_the_players_own(page):
    start(page, "Channel")
    boats = page.locator(".operation-list button", has_text="Dover MTBs")
    boats.click()
    press(page, "Patrol")
    press(page, "Ailly")
    expect(boats).to_contain_text("patrol Ailly.")
    page.reload()
    press(page, "Suggest missions")
    expect(page.get_by_role("dialog")).to_contain_text("that you gave to Dover MTBs.")
    press(page, "Cancel")
    expect(page.locator(".operation-list button", has_text="Western Convoy")).to_contain_text("no mission")
    press(page, "Suggest missions")
    press(page, "Suggest")
    expect(page.get_by_text("The commander has written the missions.")).to_be_visible()


def test_a_solo_player_undoes_a_turn_without_seeing_the_enemy(page):
    start(page, "North Sea", "Germany")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    press(page, "One turn")
    expect(page.locator(".operation-head")).to_contain_text("Turn 2 of")
    press(page, "Undo")
    expect(page.get_by_text("Undone: running one turn. It is turn 1 again.")).to_be_visible()
    expect(page.locator(".operation-head")).to_contain_text("You command Germany · Turn 1 of")
    expect(page.locator(".force.side-0")).to_have_count(0)


def test_the_news_has_a_raid_above_the_reports_that_came_after_it(page, server):
    path = server.folder / "campaigns" / "sortie.campaign"
    path.parent.mkdir(parents=True, exist_ok=True)
    with new_campaign("north-sea-1916", path, computer={"Britain": "commander"}, seed=1) as campaign:
        for line in ("raid Scouting Group on Lowestoft", "on"):
            campaign.seat("Germany").enter(line)
    page.goto("/#/operation/sortie")
    expect(page.locator(".operation-news li")).to_contain_text(["raids Lowestoft", "New reports", "Report 1."])
