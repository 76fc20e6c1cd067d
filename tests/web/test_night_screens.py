"""The game screens for night and fog of war, and the playing out of a turn, in Chromium."""

import re

import httpx
import pytest
from playwright.sync_api import expect
from web.contrast import LEAST, contrasts
from web.test_browser_games import button, fits, saved, start

# Each side closes 12 cm in a half move, so they are 4 cm apart after three, and far out of sight until then.
MEETING = """
rules = "ww1"
title = "Meeting"
turns = 4
conditions = { night = true, visibility = 12, fog_of_war = %s }

[[sides]]
name = "Britain"
briefing = "The password is marmalade."
exit = { towards = "030", past = 45 }
reports = [{ says = "Something is out.", at = [76, 2], within = 10 }]
objectives = [{ goal = "sink" }]
groups = [{ name = "Harwich", at = [0, 0], heading = 90, speed = 30, ships = [{ name = "Lark", like = "destroyer" }] }]

[[sides]]
name = "Germany"
briefing = "The password is pumpernickel."
objectives = [{ goal = "sink" }]
groups = [
  { name = "Ostend", at = [76, 2], heading = 270, speed = 30, ships = [{ name = "Zander", like = "destroyer" }] },
]
"""
SECRETS = {"Britain": ("Lark", "Harwich", "marmalade", "Something is out"), "Germany": ("Zander", "Ostend", "pumper")}
RAID = """
rules = "mtb"
title = "Raid"
turns = 3
conditions = { year = 1944, night = true, moon = "half", night_tactics = true }

[[sides]]
name = "Germany"
navy = "Germany"
objectives = [{ goal = "sink" }]
groups = [{ name = "Flotilla", boats = { s = 4 }, at = [0, 0] }]

[[sides]]
name = "Allies"
navy = "Britain"
objectives = [{ goal = "sink" }]
groups = [{ name = "Convoy", role = "convoy", at = [0, 2], ships = [{ name = "Tramp", like = "transport" }] }]
"""
# After one half move, four destroyers have two battleships close abeam.
ABEAM = """
rules = "ww1"
title = "Abeam"
turns = 1
conditions = { night = true, visibility = 14, fog_of_war = true }

[[sides]]
name = "Britain"
objectives = [{ goal = "sink" }]
groups = [{ name = "Harwich", at = [0, 0], heading = 90, speed = 15, ships = [{ like = "destroyer", count = 4 }] }]

[[sides]]
name = "Germany"
objectives = [{ goal = "sink" }]
groups = [{ name = "Line", at = [-2, 6], heading = 90, speed = 15, ships = [{ like = "dreadnought", count = 2 }] }]
"""
STOP_THE_CLOCK = "() => { performance.now = () => 0; }"  # so that whatever is being played out stays under way
# Keeps all that is ever put in the page, so that even a flash is caught.
RECORD = """
window.shown = "";
new MutationObserver((changes) => {
  for (const { addedNodes } of changes) for (const node of addedNodes) window.shown += node.outerHTML ?? node.data;
}).observe(document, { childList: true, subtree: true });
"""


def begin(server, text, **more):
    (server.folder / "scenarios").mkdir(parents=True, exist_ok=True)
    (server.folder / "scenarios" / "mine.toml").write_text(text, "utf-8")
    return start(server, "mine", **more)


def meeting(server, fog=True, **more):
    return begin(server, MEETING % str(fog).lower(), **more)


def press(control):
    """Press something that gives an order, and wait for the answer to be shown."""
    with control.page.expect_response("**/orders*"):
        control.click()
    expect(control.page.locator("[aria-busy=true]")).to_have_count(0)


def leaks(page, *sides):
    """The secrets of these sides that the page has now, or has had since this was last asked."""
    html = page.evaluate("[shown + document.documentElement.outerHTML, shown = ''][0]")
    return [secret for side in sides for secret in SECRETS[side] if secret in html]


def lift_curtain(page):
    """Gives the side that is then looking, and the other."""
    side = page.locator(".lift").inner_text().split()[-1]
    assert leaks(page, *SECRETS) == []
    page.locator(".lift").click()
    expect(page.locator(".group.open")).to_contain_text(SECRETS[side][1])
    return side, next(other for other in SECRETS if other != side)


def draw_curtain(page, how):
    how()
    expect(page.locator(".lift")).to_be_visible()
    page.evaluate("shown = ''")


def test_a_tap_counts_while_the_moves_are_played_out_and_they_can_be_skipped(new_page, server):
    page = new_page(motion="no-preference")
    page.goto(f"/#/game/{meeting(server, fog=False)}")
    page.evaluate(STOP_THE_CLOCK)
    press(page.locator(".carry-out"))
    expect(button(page, "Skip")).to_be_visible()
    page.get_by_role("slider", name="Helm").press("ArrowLeft")
    expect(page.locator(".group.open .order")).to_contain_text("15° to port")
    expect(button(page, "Skip")).to_be_visible()
    button(page, "Skip").click()
    expect(button(page, "Skip")).to_be_hidden()

    press(page.locator(".carry-out"))
    expect(button(page, "Skip")).to_be_visible()
    expect(page.locator(".chart .fan")).to_be_attached()
    to_port = page.evaluate("""() => {
      const fan = document.querySelector(".chart .fan");
      const { x, y } = fan.getPointAtLength(fan.getTotalLength() / 8).matrixTransform(fan.getScreenCTM());
      return [x, y];
    }""")
    page.mouse.click(*to_port)
    expect(page.locator(".group.open .order")).to_contain_text("to port")


def test_with_reduced_motion_nothing_is_played_out_and_an_exit_lies_square_to_its_bearing(page, server):
    page.goto(f"/#/game/{meeting(server, fog=False)}")
    page.evaluate(STOP_THE_CLOCK)
    press(page.locator(".carry-out"))
    expect(page.locator(".clock")).to_contain_text("Second half move")
    expect(button(page, "Skip")).to_be_hidden()
    across, down = page.locator(".exit.side-0 path").first.evaluate("(line) => [line.getCTM().a, line.getCTM().b]")
    assert (across, down) == pytest.approx((3**0.5 / 2, 0.5))  # towards 120°, which is square to 030°


def test_a_solo_player_steams_on_to_a_contact_and_then_sees_each_picture_beside_the_truth(new_page, server):
    page, game = new_page(width=360, height=740), meeting(server)
    page.add_init_script(RECORD)
    page.goto(f"/#/game/{game}")
    expect(page.locator(".chart .report")).to_contain_text("Something is out")
    expect(page.get_by_text("Nothing has been sighted yet.")).to_be_visible()
    expect(page.get_by_text("The password is marmalade.")).to_be_visible()
    assert (leaks(page, "Germany"), fits(page)) == ([], True)

    press(button(page, "Steam on until something happens"))
    expect(page.locator(".log")).to_contain_text("is sighted")
    expect(page.locator(".chart .ship.side-1")).to_have_count(1)
    expect(page.locator(".group.known")).to_have_count(1)
    assert contrasts(page)[0][0] >= LEAST

    button(page, "Game…").click()
    button(page, "Give up the battle").click()
    button(page, "Give up").click()
    expect(page.locator(".verdict")).to_be_visible()
    page.get_by_role("slider", name="Replay").press("Home")
    truth, britain, germany = page.locator(".chart").all()
    expect(page.locator(".picture figcaption")).to_contain_text(["0 of 1 enemy ship in sight"] * 2)
    expect(truth.locator(".ship")).to_contain_text(["Lark", "Zander"])
    expect(britain.locator(".ship")).to_have_text([re.compile("^Lark")])
    expect(germany.locator(".ship")).to_have_text([re.compile("^Zander")])
    assert fits(page)


def test_two_players_at_one_screen_never_have_the_other_sides_secrets_in_the_page(page, server):
    game = meeting(server, players=["", ""])
    page.add_init_script(RECORD)
    page.goto(f"/#/game/{game}")
    first, second = lift_curtain(page)
    button(page, "Briefing").click()
    expect(page.locator("dialog")).to_contain_text(SECRETS[first][2])
    page.keyboard.press("Escape")
    press(page.locator(".carry-out"))
    assert leaks(page, second) == []
    draw_curtain(page, button(page, f"Hand over to {second}").click)

    assert lift_curtain(page) == (second, first)
    press(button(page, "Undo"))  # which takes back the other side's move
    expect(button(page, f"Hand over to {first}")).to_be_visible()
    assert leaks(page, first) == []

    page.reload()
    assert lift_curtain(page) == (first, second)
    page.get_by_role("link", name="Home").click()
    expect(page.locator(".saved")).to_be_visible()
    page.evaluate("shown = ''")
    page.go_back()
    expect(page.locator(".lift")).to_be_visible()
    assert leaks(page, *SECRETS) == []

    page.get_by_text("Somebody else is looking").click()
    button(page, "The umpire's view").click()
    button(page, "Show everything").click()
    expect(page.locator(".chart .ship")).to_have_count(2)
    draw_curtain(page, button(page, "Hide").click)
    page.goto(f"/#/game/{game}/room")
    expect(page.locator(".room h1")).to_contain_text("Fog of war")
    assert leaks(page, *SECRETS) == []


def test_a_raid_shows_the_odds_of_each_tactic_and_then_what_both_sides_chose(page, server):
    game = begin(server, RAID)
    page.goto(f"/#/game/{game}")
    dash = button(page, re.compile("^Dash"))
    press(dash)
    expect(dash).to_have_attribute("aria-pressed", "true")
    contact = page.locator(".tactics tr", has=page.get_by_role("rowheader", name="Contact", exact=True))
    creeping, dashing = map(int, re.findall(r"(\d+)%", contact.text_content()))
    assert creeping < dashing
    assert contrasts(page)[0][0] >= LEAST
    press(page.locator(".carry-out"))
    press(button(page, re.compile("^Launch far")))
    press(page.locator(".carry-out"))
    with saved(server, game) as played:
        told = [event.facts for entry in played.log() for event in entry.events if event.kind == "tactics"]
    answer = ", ".join(dict.fromkeys(label for facts in told if facts["side"] == 1 for label in facts["choices"]))
    assert answer
    expect(page.locator(".raid .chose")).to_contain_text(["Germany: Dash, launch far", answer.capitalize()])
    expect(page.locator(".raid .came-of-it").first).to_contain_text("The boats launch")


def test_a_quick_night_attack_takes_one_tactic_of_each_pair(page):
    page.goto("/#/attack/mtb-night")
    page.get_by_text("Night tactics").click()
    button(page, "Creep").click()
    button(page, "Dash").click()
    expect(page.locator(".named-tactics summary")).to_have_text("Night tactics: dash")
    expect(page.locator(".working")).to_contain_text("dash +1")


@pytest.mark.server_only("a side's link")
def test_each_phone_has_only_its_own_picture_until_the_end_and_then_the_replay(new_page, server):
    game = meeting(server, players=["", ""])
    links = httpx.get(f"{server.url}/api/games/{game}/links", trust_env=False).json()["links"]
    keys = {link["seat"]: link["key"] for link in links}
    britain, germany, onlooker = phones = [new_page(width=360, height=740) for _ in range(3)]
    for page, seat in zip(phones, ("first", "second", "onlooker"), strict=True):
        page.add_init_script(RECORD)
        page.goto(f"/?key={keys[seat]}")
        expect(page.locator(".clock")).to_be_visible()
    assert (leaks(britain, "Germany"), leaks(germany, "Britain")) == ([], [])

    for page in (britain, germany):
        press(button(page, "Steam on until something happens"))
    for page in (britain, germany):
        expect(page.locator(".log")).to_contain_text("is sighted")
    assert not {"Ostend", "pumper"} & set(leaks(britain, "Germany"))
    assert not {"Harwich", "marmalade", "Something is out"} & set(leaks(germany, "Britain"))
    assert leaks(onlooker, *SECRETS) == []

    button(germany, "Game…").click()
    button(germany, "Give up the battle").click()
    button(germany, "Give up").click()
    for page in phones:
        expect(page.locator(".verdict")).to_contain_text("Britain")
        page.get_by_role("slider", name="Replay").press("Home")
        expect(page.locator(".chart").first.locator(".ship")).to_contain_text(["Lark", "Zander"])
        expect(page.locator(".chart").last.locator(".ship")).to_have_text([re.compile("^Zander")])
        assert fits(page)


def test_on_a_phone_no_words_on_the_chart_cover_an_arrival_the_button_or_the_visibility(new_page, server):
    page = new_page(width=390, height=780)
    page.goto(f"/#/game/{start(server, 'surigao-strait')}")
    expect(page.locator(".chart .due text").first).to_have_text(re.compile(r"^Turn \d$"))
    covered = page.evaluate(
        """() => {
          const boxes = (those) => [...document.querySelectorAll(those)].map((each) => each.getBoundingClientRect());
          const things = boxes(".chart .due circle, .chart .zoom, .chart .scale");
          const meet = (a, b) =>
            a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
          const words = boxes(".chart .due text, .chart .name");
          return words.filter((one) => things.some((other) => meet(one, other))).length;
        }"""
    )
    assert covered == 0


def test_the_keyboard_stays_by_the_orders_when_steaming_on_ends_in_a_chance_to_fire(page, server):
    page.goto(f"/#/game/{meeting(server, fog=False)}")
    button(page, "Steam on until something happens").press("Enter")
    expect(page.locator(".steam-on")).to_be_hidden()
    expect(page.locator(".carry-out")).to_be_focused()


def test_targets_keep_their_places_when_one_is_tapped_and_an_ordered_light_is_ticked(page, server):
    page.goto(f"/#/game/{begin(server, ABEAM)}")
    press(button(page, "Make the move"))
    expect(page.locator(".target")).to_have_count(2)
    keys = "(all) => all.map((each) => each.dataset.key)"
    before = page.locator(".target").evaluate_all(keys)
    for tapped, other in (before, before[::-1]):
        press(page.locator(f'[data-key="{tapped}"]'))
        expect(page.locator(f'[data-key="{other}"]')).to_have_attribute("aria-pressed", "false")
        assert page.locator(".target").evaluate_all(keys) == before
    page.locator('[data-key="fold:Light"]').click()
    press(page.locator(".folded-choice .answer").last)
    expect(page.locator('[data-key="fold:Light"]')).to_contain_text("✓ Searchlight on")


def test_the_keyboard_goes_to_the_result_when_steaming_on_ends_the_battle(page, server):
    page.goto(f"/#/game/{begin(server, MEETING.replace('turns = 4', 'turns = 1') % 'true')}")
    button(page, "Steam on until something happens").press("Enter")
    expect(page.locator(":focus > .verdict")).to_be_visible()


def test_a_group_with_no_tactics_leaves_the_way_back_to_the_others(page, server):
    screen = 'at = [0, 0] }, { name = "Guard", at = [0, -1], boats = { s = 1 }, role = "screen" }]'
    raid = RAID.replace("at = [0, 0] }]", screen).replace("night_tactics", "fog_of_war = true, night_tactics")
    page.goto(f"/#/game/{begin(server, raid)}")
    expect(page.locator(".groups")).to_contain_text("Flotilla: 4 S-boats")
    expect(page.locator(".group.open .group-head")).to_contain_text("4 boats")
    board = page.get_by_role("region", name="Night tactics")
    button(board, "Guard").click()
    expect(board).to_contain_text("has no tactics to choose now.")
    button(board, "Flotilla").click()
    expect(board).to_contain_text("How do the boats come in?")
