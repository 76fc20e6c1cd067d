"""A campaign's ledger in a real browser, on a phone, from the first ship to next week's logs."""

import pytest

from tinfish import load_fleet, load_scenario, open_campaign

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = {"width": 360, "height": 740}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def start(page, rules="Motor torpedo boats"):
    page.goto("/#/")
    page.locator(".hero").get_by_role("link", name="Campaigns").click()
    page.locator(".segmented").get_by_text(rules, exact=True).click()
    page.get_by_label("One side").fill("Germany")
    page.get_by_label("The other side", exact=True).fill("Britain")
    press(page, "Start the ledger")
    expect(page.get_by_role("heading", name="Germany v Britain")).to_be_visible()


def typed(page, *lines):
    for line in lines:
        page.get_by_text("More", exact=True).click()
        page.get_by_label("Or type a line").fill(line)
        press(page, "Enter")
        expect(page.get_by_role("region", name="Log")).to_contain_text(line)


def channel(page):
    start(page)
    typed(page, "pool Germany s=2", "deploy Germany s=2 as Raiders", "add transport x2 to Britain as Convoy")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def saved(page, button, path):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(path)
    return path


def test_forces_are_made_by_forms_and_m2_is_explained(new_page):
    page = new_page(**PHONE)
    start(page)
    britain, box = page.get_by_role("region", name="Britain"), page.get_by_role("dialog")
    press(britain, "Add boats to a pool")
    for name in ("Vosper", "MGB", "MGB"):
        press(box, f"{name}: one more")
    press(box, "Add boats to a pool")
    expect(britain).to_contain_text("1 Vosper, 2 MGB")
    press(britain, "Deploy boats")
    box.get_by_label("The flotilla's name").fill("<b>First</b>, at last")
    press(box, "MGB: one more")
    press(box, "Deploy boats")
    expect(box).to_contain_text("Refused under M2")
    press(box, "Vosper: one more")
    box.get_by_role("button", name="Deploy boats").dblclick()
    expect(britain).to_contain_text("<b>First</b>, at last 2 boats · in port")
    expect(britain).to_contain_text("1 MGB")
    assert fits(page)


def test_a_contact_takes_two_taps_or_real_dice_and_can_be_corrected(new_page):
    page = new_page(**PHONE)
    channel(page)
    box, told = page.get_by_role("dialog"), page.locator(".campaign-told")
    press(page, "Night attack")
    expect(box).to_contain_text("to sink at least one ship")
    press(box, "Let Tinfish roll")
    expect(page.get_by_role("region", name="Germany")).to_contain_text("at sea")
    press(page, "Undo")
    expect(told).to_contain_text("Undone")

    press(page, "Night attack")
    for purpose, face in (("contact", 6), ("surprise", 5), ("torpedo", 6), ("torpedo", 1), ("damage", 7)):
        expect(box.locator(".asking")).to_contain_text(purpose, ignore_case=True)
        box.locator(".pad").get_by_role("button", name=str(face), exact=True).click()
    press(box, "Tinfish rolls the rest")
    expect(told.get_by_role("listitem").first).to_contain_text("sunk: Transport 1")
    press(page, "Night attack")
    expect(box).to_contain_text("Refused under C7")
    press(box, "Close")

    press(page, "Correct entry 5")
    page.get_by_label("Roll 3,").first.fill("1")
    page.get_by_role("button", name="Change Roll 3,").click()
    press(page, "Change it")
    expect(told).to_contain_text("Entry 5 is corrected")
    page.reload()
    expect(page.get_by_role("region", name="Britain")).to_contain_text("Convoy 2 ships")
    assert fits(page)


def test_a_battle_is_played_and_a_ship_in_two_places_is_a_question(page, tmp_path):
    channel(page)
    box, ledger = page.get_by_role("dialog"), page.url
    press(page, "Set up a battle")
    press(box, "night")
    press(box, "Set up a battle")
    page.get_by_role("link", name="Play or print it").click()
    page.get_by_text("On a real table").click()
    press(page, "Start the game")
    page.wait_for_url("**/#/game/*")
    page.get_by_label("Entry").fill("end")
    page.get_by_label("Entry").press("Enter")
    expect(page.get_by_text("It is a draw").first).to_be_visible()
    page.goto(ledger)
    typed(page, "set Transport 1 hull 1", "set S-boat 1 hull 1", "set S-boat 2 hull 1")
    press(page, "Take the result: a draw")
    question = page.locator(".campaign-question", has_text="What became of Transport 1?")
    question.get_by_role("button", name="She was only in this battle").click()
    expect(page.get_by_role("heading", name="2 ships were in two places at once")).to_be_visible()
    press(page, "Leave them as they are")
    expect(page.get_by_role("region", name="Germany")).to_contain_text("2 damaged")
    page.get_by_role("region", name="Britain").get_by_text("Convoy", exact=True).click()
    page.get_by_role("button", name="Transport 1 hull 2/2").click()
    expect(box).to_contain_text("Battle 1, as the umpire ruled")
    press(box, "Close")

    assert saved(page, "Print Britain’s logs", tmp_path / "logs.pdf").read_bytes().startswith(b"%PDF")
    assert len(load_fleet(saved(page, "The fleet as a spreadsheet", tmp_path / "fleet.xlsx"), "mtb").ships) == 4
    with open_campaign(saved(page, "Download the campaign", tmp_path / "club.campaign")) as campaign:
        assert campaign.view()["battles"] == campaign.view()["questions"] == []


def test_the_bench_gives_a_battle_its_points_and_a_copy_keeps_the_damage(new_page, tmp_path):
    page = new_page(**PHONE)
    start(page)
    typed(page, "add destroyer x3 to Germany as Raiders", "add destroyer x3 to Britain as Guard")
    typed(page, "set Destroyer 1 (Britain) hull 1 torpedoes 0", "battle Raiders v Guard apart 2 turns 1")
    page.get_by_role("link", name="Make it even").click()
    page.get_by_label("Battles").fill("100")
    page.get_by_label("Seed").fill("1")
    press(page, "Suggest the points")
    page.get_by_role("button", name="Give ").first.click(timeout=120_000)
    expect(page.locator(".campaign-battles")).to_contain_text("for each ship that it sinks")

    page.get_by_role("link", name="Play or print it").click()
    page.get_by_role("link", name="Change this battle").click()
    expect(page.get_by_role("region", name="Carried over")).to_contain_text("Destroyer 1 (Britain): hull 1, torpedo 0")
    assert load_scenario(saved(page, "Download", tmp_path / "copy.toml")).carried["Destroyer 1 (Britain)"]["hull"] == 1
    assert fits(page)


def test_sides_left_empty_have_the_names_shown_and_a_form_opens_ready_for_typing(page):
    page.goto("/#/campaigns")
    press(page, "Start the ledger")
    page.get_by_role("region", name="Germany").get_by_role("button", name="Add ships").press("Enter")
    expect(page.get_by_label("The ship list or ships")).to_be_focused()
    page.keyboard.type("Seydlitz, Moltke\n")
    expect(page.get_by_role("region", name="Germany")).to_contain_text("Reserve 2")
    expect(page.get_by_role("region", name="Germany").get_by_role("button", name="Add ships")).to_be_focused()
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Or type a line").focus()
    for line in ("note first", "note second"):
        page.keyboard.type(f"{line}\n")
        expect(page.get_by_role("region", name="Log")).to_contain_text(line)


@pytest.mark.server_only("a clock of its own to stop")
def test_the_second_half_of_a_double_tap_passes_no_turn(page):
    page.clock.install()
    start(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    press(page, "Next turn")
    expect(page.locator(".campaign > header")).to_contain_text("Turn 2")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    typed(page, "note after")
    expect(page.locator(".campaign > header")).to_contain_text("Turn 2")


def test_a_finished_battle_leads_back_to_its_ledger_with_the_result(page):
    channel(page)
    typed(page, "battle Raiders v Convoy night")
    page.get_by_role("link", name="Play or print it").click()
    page.get_by_text("On a real table").click()
    press(page, "Start the game")
    page.wait_for_url("**/#/game/*")
    game = page.url
    page.get_by_label("Entry").fill("end")
    page.get_by_label("Entry").press("Enter")
    page.get_by_role("link", name="Take the result to the campaign").click()
    expect(page.locator(".campaign-told")).to_contain_text("It is a draw")
    expect(page.locator(".campaign-battles")).to_have_count(0)
    page.goto(game)
    expect(page.get_by_role("link", name="Play again")).to_be_visible()
