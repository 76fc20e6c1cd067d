"""An owner's ww1 book on the umpire's screen, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from web.test_umpire_screens import button, enter, log_of, press
from ww1.test_own_books import table


@pytest.mark.server_only("the game is put straight into the server's folder")
def test_half_boxes_are_shown_and_can_be_corrected(page, server, folder):
    (folder / "games").mkdir(parents=True, exist_ok=True)
    table(path=folder / "games" / "book.tinfish", **{"scale.unit": "inches"}).close()
    page.goto("/#/game/book")
    enter(page, "cress torpedo alder 4 2 6")
    alder = log_of(page, "Alder")
    expect(alder.locator(".valued").first.locator("i")).to_have_text(["21", "19", "17", "11", "5"])
    expect(alder.locator(".lost")).to_have_text(["21"])
    expect(alder.locator(".half")).to_have_text(["19"])
    expect(alder).to_contain_text("3½/5")
    expect(alder).to_contain_text("class B armour, DF 12")
    expect(page.get_by_text("4 in away").first).to_be_visible()
    alder.get_by_role("button", name="Edit").click()
    page.locator("dialog input[name=main]").fill("2.5")
    expect(page.get_by_role("checkbox", name="Jammed")).not_to_be_checked()
    expect(page.get_by_role("checkbox", name="Stopped")).to_be_checked()
    page.get_by_role("checkbox", name="Stopped").uncheck()
    press(button(page, "Correct her log"))
    expect(alder).to_contain_text("2½/4")
    expect(alder).to_contain_text("Speed19 (was 21)")


@pytest.mark.server_only("the rules are put straight into the server's folder")
def test_a_scenarios_page_follows_the_house_rules_that_are_chosen(page, client):
    assert client.post("/api/house-rules", json={"name": "Club", "changes": {"ww1.scale.unit": "inches"}}).is_success
    page.goto("/#/scenario/ww1-mirror?rules=Club")
    expect(page.locator(".chart")).to_contain_text(re.compile(r"Visibility [\d.]+ in"))
    page.get_by_label("House rules").select_option("")
    expect(page.locator(".chart")).to_contain_text(re.compile(r"Visibility \d+ cm"))
