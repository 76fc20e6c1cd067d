"""Scenario kits, games as they stand, and reports."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from mtb.test_own_books import table_game
from printing.paper import LONGEST, assert_tidy, extent, pages, scenario, sticks, titled, words

from tinfish.core.errors import BadInput
from tinfish.game.game import new_game
from tinfish.library.rules import Rules
from tinfish.library.scenario_reader import scenario_files
from tinfish.printing.kit import Job, print_kit
from tinfish.printing.report import Luck, story_of, tracks_of

MARKUP = "<b>Bold</b> &amp; <img src='x'/> (a\\b)"


def duel(names=("V28", "Marlborough"), **more):
    red = [
        {
            "name": "Flotilla",
            "ships": [{"name": names[0], "like": "destroyer"}],
            "at": [-7, 3],
            "heading": 90,
            "speed": 20,
        }
    ]
    blue = [
        {
            "name": "Line",
            "ships": [{"name": names[1], "like": "dreadnought"}],
            "at": [12.5, -30],
            "heading": 0,
            "speed": 15,
        }
    ]
    return scenario("ww1", red, blue, **more)


def raid(boats, **more):
    red = [{"name": "Dover", "boats": boats, "at": [0, 0], "heading": 0}]
    blue = [{"name": "Convoy", "ships": ["transport"], "at": [0, 5], "heading": 180}]
    return scenario("mtb", red, blue, **{"conditions": {"boats_out": True}, **more})


def played_out(what, seed=1):
    game = new_game(what, seed=seed)
    while not game.winner:
        game.enter("auto")
    return game


@pytest.mark.parametrize("name", scenario_files())
def test_every_scenario_has_a_whole_kit(name):
    titles = [title.partition(":")[0] for title, _ in Job().printed(name).contents]
    assert titles.count("Briefing") == 2
    assert titles.count("Ship logs") + titles.count("Boat roster") >= 2
    assert "Reference card" in titles
    assert {"Torpedo sticks", "Arcs and turning"} <= {*titles} or "Counters" in titles


def test_a_kit_gives_the_set_up_and_uses_the_scenarios_own_rules():
    kit = pages(duel(settings={"sticks": {"standard": 20}}))
    assert "1 V28 Flotilla 7 W 3 N 090° 20 2 Marlborough Line 12.5 E 30 S 000° 15" in words(kit[0])
    assert sticks(titled(kit, "Torpedo sticks")[0])[0]["length"] == pytest.approx(200, abs=0.2)


def test_places_are_given_in_real_cm_at_another_scale():
    assert "V28 Flotilla 14 W 6 N" in words(pages(duel(), scale=2)[0])


def test_a_side_is_not_shown_the_others_briefing():
    kit = pages("norway-1944")
    soviet, german = (words(*titled(kit[:8], f"Briefing: {side}")) for side in ("Soviet", "Germany"))
    assert "for Torpedo Brigade, from Murmansk: MAS or Elco" in soviet
    assert "Murmansk: MAS" not in german


def test_the_roster_says_which_counter_holds_which_boats():
    kit = pages(raid({"vosper": 4, "mgb": 2}), {"mtb.round.counter": 3})
    first, second = words(*titled(kit[:5], "Boat roster")).split("Dover B")
    assert re.findall(r"(?:Vosper|MGB) \d", first) == ["Vosper 1", "Vosper 2", "Vosper 3"]
    assert re.findall(r"(?:Vosper|MGB) \d", second) == ["Vosper 4", "MGB 1", "MGB 2"]
    assert "Dover A 3 boats Sp 4 Dover B 3 boats Sp 4" in words(*titled(kit, "Counters"))


def test_the_set_up_names_hexes_that_are_on_the_board_and_the_right_distance_apart():
    kit = pages(raid({"vosper": 2}))
    boats, convoy = re.search(r"Dover Red (\d{4}) N Convoy Blue (\d{4}) S", words(kit[0])).groups()
    assert (boats[:2], int(boats[2:])) == (convoy[:2], int(convoy[2:]) + 5)
    assert {boats, convoy} <= set(words(*titled(kit, "Battle board")).split())


def test_a_night_attack_needs_no_board():
    titles = [title for title, _ in Job().printed(raid({"vosper": 2}, conditions={"night": True})).contents]
    assert "Battle board" not in titles
    assert "Boat roster: Red" in titles


@pytest.mark.parametrize("rules", ["ww1", "mtb"])
def test_the_longest_names_fit_every_page(rules):
    red = [{"name": "M" * 80, "ships": [{"name": LONGEST, "like": "destroyer"}], "at": [0, 0]}]
    blue = [{"name": "Ж" * 80, "ships": [{"name": "Щ " * 39 + "Щ", "like": "destroyer", "count": 2}], "at": [3, 3]}]
    long = scenario(
        rules, red, blue, ("O" * 80, "Q" * 80), title="H" * 80, turns=1, date="D" * 300, briefing="B" * 4000
    )
    own = [page for page in pages(long, paper="letter") if not any(titled([page], t) for t in ("Reference", "Battle"))]
    for page in (*own, *pages(played_out(long), report=True)):
        assert_tidy(page)
    assert LONGEST in words(*titled(own, "Ship logs")).replace(" ", "")


def test_names_that_look_like_markup_stay_text():
    marked = duel((MARKUP, "<para>"), title="<i>Title", briefing="<font size=90>Big & <br/> bad")
    kit = pages(marked)
    assert "<i>Title" in words(kit[0])
    assert "<font size=90>Big & <br/> bad" in words(kit[0])
    for page in (kit[0], *titled(kit[:3], "Briefing: Red"), *titled(kit[:3], "Ship logs: Red")):
        assert MARKUP in words(page)


def test_a_table_game_is_printed_with_its_damage_crossed_off():
    def crosses(page):
        return sum(abs(r - left - 3.4) < 0.01 and b - top > 3 for left, top, r, b in map(extent, page.lines)) / 2

    game = new_game(duel(), table=True, seed=1)
    game.enter("V28 torpedo Marlborough 10cm x2 9 9")
    full = game.view()["ships"][1]["boxes"][0]["full"]
    game.enter(f"Marlborough set hull={full - 3}")
    red, blue = titled(pages(game)[:3], "Ship logs")
    assert (crosses(red), crosses(blue)) == (2, 3)
    assert "This turn: launched 2 torpedoes" in words(red)


def test_a_mapped_game_gives_positions_and_keeps_orders_secret():
    game = new_game(duel(conditions={"visibility": 5}), seed=1)
    for _ in range(2):
        game.enter(("Flotilla steer 90 20kn", "Line steer 0 15kn")[game.view()["acting"]])
        game.enter("done")
    game.enter(("Flotilla steer 123 20kn", "Line steer 23 15kn")[game.view()["acting"]])
    text = words(*pages(game)[:3])
    # Half a move is 0.4 cm a knot: 8 cm east for one, 6 cm north for the other.
    assert "V28 Flotilla 1 E 3 N 090° 20 2 Marlborough Line 12.5 E 24 S 000° 15" in text
    assert "Turn 1 of 12: Second half move" in text
    assert "23°" not in text
    tracks, _ = tracks_of(game.view(moment=1), list(story_of(game)))
    assert {track.side: track.points for track in tracks} == {0: [(-7, 3), (1, 3)], 1: [(12.5, -30), (12.5, -24)]}


def test_a_game_prints_under_the_rules_it_began_with():
    game = new_game(duel(), rules=Rules(settings={"ww1.d10": "0-9"}), seed=1)
    assert "read 0-9 [yours]" in words(*titled(pages(game)[:4], "Reference card"))
    with pytest.raises(BadInput, match="rules that it began with"):
        pages(game, {"ww1.d10": "1-10"})


def test_a_report_counts_luck_and_losses_but_not_what_was_undone():
    game = new_game(duel(), table=True, seed=1)
    game.enter("V28 torpedo Marlborough 2cm x2 1 1")
    game.enter("undo")
    game.enter("V28 torpedo Marlborough 10cm x2 3 7 no-damage")
    game.enter("Marlborough set hull=0")
    text = words(*pages(game, report=True))
    assert "Red torpedoes 2 1 0.6" in text  # two shots in the band that needs 3
    assert "Marlborough Blue dreadnought SUNK" in text
    assert "1 V28 Marlborough 1" in text
    assert "Track chart" not in text


@pytest.mark.parametrize("dice", ["5 1 3 3", "-2 6 1 6 3 3"], ids=["plain", "long shot"])
def test_the_report_credits_a_counters_torpedo_to_the_counter(dice):
    game = table_game()
    game.enter("next")
    (counter,) = (each for each in game.view()["groups"] if len(each["ships"]) > 1)
    game.enter(f"{counter['id']} torpedo elm 1hex {dice}")
    assert f"From On Hits 1 {counter['name']} Elm 1" in words(*pages(game, report=True))


def test_the_report_credits_a_boat_that_launches_by_herself():
    game = table_game()
    game.enter("next")
    game.enter("gorse2 torpedo elm 1hex 5 3 3")
    assert "From On Hits 1 Gorse 2 Elm 1" in words(*pages(game, report=True))


@pytest.mark.parametrize(
    ("hits", "verdict"),
    [
        (50, "as expected"),
        (55, "as expected"),
        (57, "lucky"),
        (61, "very lucky"),
        (43, "unlucky"),
        (30, "very unlucky"),
    ],
)
def test_luck_is_judged_by_the_standard_deviation(hits, verdict):
    luck = Luck()
    luck.add(100, hits, 50)  # a hundred even chances vary by 5
    assert luck.verdict == verdict


@pytest.mark.parametrize("name", ["ww1-teaching", "norway-1944"])
def test_a_finished_battle_has_a_track_chart_and_names_the_sunk(name):
    game = played_out(name, seed=2)
    report = pages(game, report=True)
    assert "Track chart" in words(report[0])
    assert game.view()["verdict"] in words(report[0])
    assert words(*report).count("SUNK") == len(game.sunk)
    assert "The battle ended" in words(pages(game)[0])
    for page in report:
        assert_tidy(page)


def test_printing_on_several_threads_gives_the_same_file():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(print_kit, ["arcs"] * 6))) == 1


def test_a_rule_set_with_no_pages_of_its_own_gets_a_kit_and_a_report(monkeypatch):
    monkeypatch.setattr("tinfish.printing.pages.find_spec", lambda name: None)
    game = played_out(duel(turns=1))
    assert [title for title, _ in Job().printed(duel()).contents][1:] == [
        *("Briefing: Red", "Ship logs: Red", "Briefing: Blue", "Ship logs: Blue", "Reference card")
    ]
    assert "Track chart" in words(*pages(game, report=True))
