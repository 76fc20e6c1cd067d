"""Real dice and several phones on poor wifi, in Chromium. The fixtures fail a test on any console error."""

import re
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import Error, expect
from pocket_edition import Pocket

from tinfish.game.game import open_game
from tinfish.library.scenario_reader import scenario_files

pytestmark = pytest.mark.usefixtures("scenarios_of_1_0")

PHONE = {"width": 360, "height": 740}
MISS = "otter torpedo old 10cm x1 9"
RETURN_FIRE = "2 " * 9  # eight landing ships and Azalea, one die each, and all miss


class Club:
    """One game, and the phones at it."""

    def __init__(self, server, new_page, scenario, **more):
        self.server, self.new_page = server, new_page
        asked = {"scenario": scenario, "seed": "3", "table": True, "every_roll": True} | more
        self.id = httpx.post(f"{server.url}/api/games", json=asked, trust_env=False, timeout=60).json()["id"]
        self.path = f"{server.url}/api/games/{self.id}"

    def phone(self, seat):
        links = httpx.get(f"{self.path}/links", trust_env=False).json()["links"]
        page = self.new_page(**PHONE)
        if isinstance(self.server, Pocket):  # which has no links, but its one screen is the umpire's
            assert seat == "Umpire", "a test that needs another seat must be marked server_only"
            page.goto(f"/#/game/{self.id}")
        else:
            page.goto(f"/?key={next(link['key'] for link in links if link['label'] == seat)}")
        expect(page.locator(".game-header")).to_be_visible()
        return page

    def state(self):
        if isinstance(self.server, Pocket):
            self.server.copy_out()
            httpx.get(self.path, trust_env=False)  # which has the server look at the file again
        return httpx.get(f"{self.path}/state", trust_env=False).json()

    def lines(self):
        return [entry["line"] for entry in self.state()["log"] if entry["number"]]

    def rolls(self, number):
        with open_game(self.server.folder / "games" / f"{self.id}.tinfish") as game:
            return [
                (roll.purpose, roll.total) for entry in game.log() if entry.number == number for roll in entry.rolls
            ]


@pytest.fixture
def club(server, new_page):
    return lambda scenario, **more: Club(server, new_page, scenario, **more)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def dice(page):
    return page.locator("dialog.dice")


def type_line(page, line):
    page.get_by_label("Entry", exact=True).fill(line)
    page.get_by_label("Entry", exact=True).press("Enter")


def enter(page, line):
    type_line(page, line)
    expect(page.get_by_label("Entry", exact=True)).to_have_value("")


def roll(page, purpose, *faces):
    expect(dice(page).locator(".question:has(b)")).to_contain_text(purpose)
    for face in faces:
        button(dice(page), str(face)).click()


def tapped(page):
    return dice(page).locator(".tapped b:not(:empty)")


def change(page, purpose, face):
    row = page.locator(".roll", has_text=purpose).first
    row.locator("summary").click()
    button(row, str(face)).click()


def lose_the_answer(route):
    with suppress(Error):  # the page may have been reloaded meanwhile
        route.fetch()
        route.abort("connectionreset")


def attack(page, ship, faces=""):
    button(page, f"{ship} attacks").click()
    page.get_by_label("Range").fill("10")
    page.get_by_role("radio", name="1", exact=True).check()
    page.get_by_label("Dice", exact=True).fill(faces)
    button(page, "Enter the attack").click()


# Sending.


@pytest.mark.server_only("a network to lose")
def test_an_attack_pressed_again_in_a_long_drop_counts_once_and_shows_its_result(club):
    game = club("ww1-teaching")
    phone = game.phone("Attackers")
    phone.route("**/orders", lose_the_answer)
    attack(phone, "Otter", "9")
    expect(phone.locator("dialog .late")).to_contain_text("No answer from Tinfish yet")
    button(phone, "Close").click()
    expect(phone.locator(".open-matters .late")).to_be_visible()
    attack(phone, "Otter", "9")
    for _ in range(5):
        phone.wait_for_event("requestfailed", lambda request: request.url.endswith("/orders"))
    phone.unroute("**/orders")
    expect(phone.locator("dialog .events")).to_contain_text("rolled 9: miss")
    expect(phone.locator(".late")).to_have_count(0)
    assert len(game.lines()) == 1

    button(phone, "Done").click()
    attack(phone, "Otter", "9")  # with the first one answered, this is a second torpedo
    expect(phone.locator("dialog .events")).to_be_visible()
    assert len(game.lines()) == 2


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("retyped", [True, False])
@pytest.mark.server_only("a network to lose")
def test_an_order_in_doubt_counts_once_after_a_reload(club, arrives, retyped):
    game = club("ww1-teaching")
    phone = game.phone("Attackers")
    phone.route("**/orders", lose_the_answer if arrives else lambda route: route.abort("connectionreset"))
    type_line(phone, MISS)
    expect(phone.locator(".late")).to_be_visible()
    phone.reload()
    phone.unroute("**/orders")
    expect(phone.locator(".open-matters")).to_contain_text(f"No answer came to {MISS}")
    if retyped:
        enter(phone, MISS)
    else:
        button(phone, "Send it again").click()
    expect(phone.locator(":is(.desk, dialog) .events")).to_contain_text("rolled 9: miss")
    expect(phone.locator(".open-matters")).to_be_hidden()
    assert game.lines() == [MISS]


@pytest.mark.server_only("a network to lose")
def test_a_request_that_hangs_says_so_and_is_sent_again(club):
    game, hung = club("ww1-teaching"), []
    phone = game.phone("Attackers")
    phone.route("**/orders", lambda route: hung.append(route))
    type_line(phone, MISS)
    expect(phone.locator(".late")).to_be_visible()
    phone.unroute("**/orders")
    expect(phone.locator(".desk .events")).to_contain_text("rolled 9: miss")
    assert game.lines() == [MISS]


@pytest.mark.server_only("a network to lose")
def test_a_phase_is_moved_on_only_from_the_one_that_was_on_the_screen(club):
    game = club("ww1-teaching")
    umpire = game.phone("Umpire")
    umpire.route("**/orders", lambda route: route.abort("connectionreset"))
    button(umpire, "Next phase").click()
    type_line(umpire, "turn")
    expect(umpire.locator(".late")).to_be_visible()
    umpire.unroute("**/orders")
    expect(umpire.locator(".desk .problems")).to_contain_text("The game moved on")
    expect(umpire.get_by_label("Entry", exact=True)).to_have_value("turn")
    assert game.lines() == ["next"]


@pytest.mark.server_only("a network to lose")
def test_orders_queued_on_one_phone_do_not_refuse_each_other(club):
    game = club("ww1-teaching", table=False, every_roll=False)
    phone = game.phone(("Attackers", "Defenders")[game.state()["view"]["acting"]])
    helm = phone.get_by_role("slider", name="Helm")
    expect(helm).to_be_visible()
    phone.route("**/orders", lambda route: route.abort("connectionreset"))
    helm.press("ArrowLeft")
    expect(phone.locator(".late")).to_be_visible()
    helm.press("ArrowLeft")
    phone.unroute("**/orders")
    expect(phone.locator(".group.open .order")).to_contain_text("30° to port")
    assert game.state()["revision"] == 3


# The dice.


@pytest.mark.server_only("a side's link")
def test_each_side_rolls_its_own_and_no_die_is_lost(club):
    game = club("lyme-bay")
    germany, allies, umpire = (game.phone(seat) for seat in ("Germany", "Allies", "Umpire"))
    type_line(germany, "ninth attack convoy")
    roll(germany, "contact", 4)
    expect(dice(germany).locator(".rolled")).to_contain_text("Contact by Ninth FlotillaCONTACT4")
    button(germany, "Step back").click()
    expect(dice(germany).locator(".question")).to_contain_text("contact")
    button(dice(germany), "5").dblclick(delay=150)
    germany.route("**/unfinished/*", lose_the_answer, times=1)
    roll(germany, "surprise", 6)
    roll(germany, "the torpedoes of", 1, 4)
    button(germany, "Step back").click()
    expect(tapped(germany)).to_have_text(["1"])

    germany.keyboard.press("Escape")
    button(germany, "Go on rolling").click()
    germany.reload()
    expect(tapped(germany)).to_have_text(["1"])
    button(germany, "Discard").click()
    expect(germany.get_by_text("its 3 rolls will be lost")).to_be_visible()
    button(germany, "Cancel").click()
    roll(germany, "the torpedoes of", 2, 4)
    expect(dice(germany)).to_contain_text("Waiting for Allies to roll d6 for LST-515's fire")
    expect(dice(germany).locator(".pad")).to_have_count(0)
    expect(dice(allies)).to_be_visible()
    button(germany, "Step back").click()
    expect(allies.locator("#toasts")).to_contain_text("does not need your roll yet")
    expect(tapped(germany)).to_have_text(["1", "2"])
    roll(germany, "the torpedoes of", 3)

    roll(allies, "LST-515's fire", 2)
    expect(button(allies, "Discard")).to_have_count(0)
    expect(umpire.locator(".open-matters")).to_contain_text("Waiting for Allies to roll d6 for LST-496's fire")
    expect(dice(umpire)).to_have_count(0)
    button(umpire, "Roll for them").click()
    roll(umpire, "LST-496's fire", 3)
    expect(dice(allies).locator(".question")).to_contain_text("LST-511")
    button(allies, "Let Tinfish roll the rest").click()
    for phone in (germany, allies, umpire):
        expect(phone.locator("dialog .events")).to_contain_text("rolled 6: SURPRISE")
    assert [total for _, total in game.rolls(1)][:7] == [5, 6, 1, 2, 3, 2, 3]


@pytest.mark.server_only("a network to lose")
def test_a_die_tapped_while_tinfish_restarts_is_kept(club, server):
    game = club("lyme-bay")
    phone = game.phone("Germany")
    type_line(phone, "ninth attack convoy")
    roll(phone, "contact", 5)
    expect(dice(phone).locator(".question")).to_contain_text("surprise")
    server.stop()
    roll(phone, "surprise", 6)
    expect(dice(phone).locator(".late")).to_be_visible()
    server.start()
    expect(dice(phone).locator(".rolled b")).to_have_text(["6", "5"])
    expect(phone.locator(".late")).to_have_count(0)
    roll(phone, "the torpedoes of", 1)
    button(phone, "Let Tinfish roll the rest").click()
    expect(dice(phone)).to_contain_text("Waiting for Allies")
    assert [each["total"] for each in game.state()["unfinished"][0]["rolled"]] == [5, 6, 1]


@pytest.mark.server_only("a side's link")
def test_gunfire_from_another_phone_does_not_cost_a_torpedo_its_dice(club):
    game = club("ww1-teaching")
    attackers, umpire = game.phone("Attackers"), game.phone("Umpire")
    attack(attackers, "Otter")
    roll(attackers, "torpedo", 1)
    type_line(umpire, "terrier guns otter 10cm")
    button(umpire, "Let Tinfish roll the rest").click()
    expect(attackers.locator(".clock")).to_contain_text("Gunnery")
    roll(attackers, "2d6", 7)
    attackers.wait_for_selector("dialog .events, .dice .rolled li:nth-child(2)")
    if dice(attackers).count():
        button(attackers, "Let Tinfish roll the rest").click()
    expect(attackers.locator("dialog .events")).to_contain_text("rolled 1: HIT")
    assert [total for _, total in game.rolls(2)][:2] == [1, 7]


@pytest.mark.server_only("a side's link")
def test_an_entry_is_discarded_only_when_that_is_confirmed_and_its_form_is_kept(club):
    game = club("ww1-teaching")
    phone = game.phone("Attackers")
    attack(phone, "Otter")
    roll(phone, "torpedo", 1)
    button(phone, "Discard").click()
    button(phone, "Discard it").click()
    expect(dice(phone)).to_have_count(0)
    expect(phone.get_by_label("Range")).to_have_value("10")
    assert (game.lines(), game.state()["unfinished"]) == ([], [])


def test_a_new_real_dice_game_asks_for_initiative(page):
    page.goto("/#/scenario/ww1-teaching")
    page.get_by_label("Real dice").check()
    button(page, "Start the game").click()
    roll(page, "the initiative of Attackers", 6)
    roll(page, "the initiative of Defenders", 1)
    expect(page.locator(".log")).to_contain_text(re.compile("Attackers.*6.*Defenders.*1"))
    expect(page.locator(".carry-out")).to_be_visible()


@pytest.mark.server_only("a side's link")
def test_orders_on_a_map_cannot_be_backed_out_of_at_the_dice(club):
    game = club("lyme-bay", table=False)
    germany, allies, onlooker = (game.phone(seat) for seat in ("Germany", "Allies", "Onlookers"))
    germany.locator(".carry-out").click()
    allies.locator(".carry-out").click()
    for phone in (allies, onlooker):
        expect(phone.locator(".open-matters")).to_contain_text("Waiting for Germany to roll d6 for contact")
    for phone in (allies, germany):
        expect(dice(phone)).to_contain_text("The orders are given")
        expect(button(phone, "Discard")).to_have_count(0)
        phone.keyboard.press("Escape")
        expect(phone.locator(".carry-out")).to_be_hidden()
        expect(phone.locator(".prompt")).to_have_text("The dice are being rolled.")
    button(germany, "Go on rolling").click()
    roll(germany, "contact by Fifth", 1)
    roll(germany, "contact by Ninth", 1)
    expect(allies.locator(".clock")).to_contain_text("2 of 2")


# Correcting.


def test_a_miss_corrected_to_a_hit_asks_for_its_damage_and_moves_no_other_die(club):
    game = club("lyme-bay")
    umpire = game.phone("Umpire")
    enter(umpire, f"ninth attack convoy 5 5 2 1 3 {RETURN_FIRE}")
    before = game.rolls(1)
    button(umpire, "Correct entry 1").click()
    expect(umpire.get_by_label("The line")).to_have_value("ninth attack convoy")
    expect(umpire.locator(".roll")).to_have_count(14)
    change(umpire, "S-boat 7's torpedo", 5)
    button(umpire, "See what changes").click()
    roll(umpire, "LST-515", 12)
    umpire.wait_for_selector(".changes, .dice .rolled li:nth-child(1)")
    if not umpire.locator(".changes").count():
        button(umpire, "Let Tinfish roll the rest").click()
    expect(umpire.locator(".changes li:has(b:text-is('LST-515'))")).to_be_visible()
    assert game.rolls(1) == before
    button(umpire, "Accept").click()
    expect(umpire.locator("dialog")).to_have_count(0)
    after = dict(game.rolls(1))
    assert {purpose: after.get(purpose, total) for purpose, total in before} == dict(before) | {before[2][0]: 5}


def test_a_total_and_the_line_are_corrected_together(club):
    game = club("ww1-teaching", every_roll=False)
    umpire = game.phone("Umpire")
    enter(umpire, "otter torpedo old 10cm x1 1 3 4")
    button(umpire, "Correct entry 1").click()
    button(umpire, "See what changes").click()
    expect(umpire.locator("dialog .problems")).to_contain_text("Nothing is changed yet")
    umpire.get_by_label("The line").fill("otter torpedo old 8cm x1")
    umpire.locator(".roll summary", has_text="2d6").first.click()
    umpire.get_by_label("each face, or the total").fill("40")
    button(umpire, "See what changes").click()
    expect(umpire.locator("dialog .problems")).to_contain_text("12")
    umpire.get_by_label("each face, or the total").fill("4")
    button(umpire, "See what changes").click()
    button(umpire, "Accept").click()
    expect(umpire.locator("dialog")).to_have_count(0)
    assert game.lines() == ["otter torpedo old 8cm x1"]
    assert [total for _, total in game.rolls(1)][:2] == [1, 4]


def test_striking_out_is_shown_first_and_can_be_declined(club):
    game = club("ww1-teaching")
    umpire = game.phone("Umpire")
    enter(umpire, MISS)
    button(umpire, "Correct entry 1").click()
    button(umpire, "Strike it out").click()
    expect(umpire.locator(".changes")).to_contain_text("Struck out.")
    button(umpire, "Do not change it").click()
    button(umpire, "Strike it out").click()
    button(dice(umpire), "Close").click()
    assert game.lines() == [MISS]
    button(umpire, "Look at it").click()
    button(umpire, "Accept").click()
    expect(umpire.locator("dialog .events")).to_contain_text("Entry 1 is struck out")
    assert game.lines() == []


def test_a_correction_on_a_map_says_what_it_would_drop(club):
    game = club("lyme-bay", table=False, players=["", "captain"])
    umpire = game.phone("Umpire")
    for turn in (1, 2):
        expect(umpire.locator(".clock")).to_contain_text(f"{turn} of 2")
        expect(umpire.locator("[aria-busy=true]")).to_have_count(0)
        umpire.locator(".carry-out").click()
        roll(umpire, "contact by Fifth", 1)
        roll(umpire, "contact by Ninth", 1)
    expect(umpire.locator(".verdict")).to_be_visible()
    umpire.get_by_role("button", name="Correct entry").first.click()
    change(umpire, "contact by Fifth", 6)
    change(umpire, "contact by Ninth", 6)
    expect(umpire.get_by_label("The line")).to_have_count(0)
    button(umpire, "See what changes").click()
    button(umpire, "Let Tinfish roll the rest").click()
    expect(umpire.locator(".changes")).to_contain_text("will no longer fit")
    expect(umpire.locator(".changes")).to_contain_text("The result")


def test_m4_the_daylight_roll_is_asked_for_and_can_be_corrected(club, server):
    text = scenario_files()["mtb-teaching"].read_text("utf-8").replace("boats_out = true", "boats_out = false")
    (server.folder / "scenarios").mkdir(parents=True, exist_ok=True)
    (server.folder / "scenarios" / "dawn.toml").write_text(text, "utf-8")
    umpire = club("dawn").phone("Umpire")
    roll(umpire, "day", 6)
    expect(umpire.locator("dialog .events")).to_contain_text("stay in harbour")
    button(umpire, "Done").click()
    button(umpire, "Correct the opening rolls").click()
    change(umpire, "day", 1)
    button(umpire, "See what changes").click()
    button(umpire, "Accept").click()
    expect(umpire.locator(".log")).to_contain_text("rolled 1: its boats may deploy by day")


# The switches.


@pytest.mark.server_only("a side's link")
def test_modifiers_and_the_phase_are_the_umpires_to_allow(club):
    game = club("ww1-teaching")
    side, umpire = game.phone("Attackers"), game.phone("Umpire")
    type_line(side, "otter torpedo old 10cm x1 -99 9")
    expect(side.locator(".desk .problems")).to_contain_text("for the umpire to allow")
    expect(button(side, "Next phase")).to_be_hidden()
    button(side, "Otter attacks").click()
    expect(side.get_by_label("Modifier")).to_have_count(0)
    button(side, "Close").click()

    button(umpire, "Game…").click()
    with umpire.expect_response("**/allowed/modifier"):
        umpire.get_by_label("Enter modifiers").check()
    umpire.get_by_label("Move the phase on").check()
    button(side, "Next phase").click()
    expect(umpire.locator(".clock")).to_contain_text("Gunnery")
    umpire.get_by_label("Move the phase on").uncheck()
    expect(button(side, "Next phase")).to_be_hidden()
    button(side, "Otter attacks").click()
    expect(side.get_by_label("Modifier")).to_have_count(1)


@pytest.mark.server_only("a side's link")
def test_a_solo_player_can_ask_for_the_computers_reasons(club):
    game = club("ww1-teaching", table=False, every_roll=False, players=["", "captain"])
    phone = game.phone("Attackers")
    button(phone, "Game…").click()
    with phone.expect_response("**/allowed/reasons"):
        phone.get_by_label("the computer's reasons").check()
    phone.reload()
    button(phone, "Game…").click()
    expect(phone.get_by_label("the computer's reasons")).to_be_checked()
    assert game.state()["allowed"] == ["reasons"]


# Several hands at once.


@pytest.mark.server_only("two phones")
def test_a_team_mates_dice_neither_open_on_another_phone_nor_move_its_buttons(club):
    game = club("ww1-teaching")
    side = game.state()["view"]["sides"][0]["name"]
    roller, mate = game.phone(side), game.phone(side)
    before = button(mate, "Otter attacks").bounding_box()
    attack(roller, "Otter")
    expect(mate.locator(".open-matters")).to_contain_text("Still to roll: d10")
    expect(dice(mate)).to_have_count(0)
    assert button(mate, "Otter attacks").bounding_box() == before
    expect(button(mate, "Go on rolling")).to_be_in_viewport()
    button(mate, "Go on rolling").click()
    roll(mate, "to hit", 9)
    expect(roller.locator("dialog.result")).to_contain_text("rolled 9: miss")


@pytest.mark.server_only("a side's link")
def test_the_form_offers_only_her_own_batteries_and_forgets_a_refusal_when_the_phase_comes(club):
    game = club("ww1-teaching")
    phone, umpire = game.phone(game.state()["view"]["sides"][0]["name"]), game.phone("Umpire")
    button(phone, "Otter attacks").click()
    phone.get_by_role("radio", name="Guns").check()
    expect(button(phone, "Ahead or astern")).to_be_visible()
    expect(button(phone, "Secondary")).to_have_count(0)
    phone.get_by_label("Range").fill("10")
    button(phone, "Enter the attack").click()
    expect(phone.locator("dialog .problems")).to_contain_text("Ask the umpire")
    button(umpire, "Next phase").click()
    expect(phone.locator("dialog .problems")).to_be_empty()
    button(umpire, "Old Reliable attacks").click()
    expect(button(umpire, "Secondary")).to_be_visible()
