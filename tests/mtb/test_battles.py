"""M3 to M8, M10 and M11 in whole battles: on the board, by night, and on a real table."""

import pytest
import tomlkit
from building import boxes, group, ship, told

from tinfish import BadInput, Refused, Rules, new_game, simulate
from tinfish.core.documents import parse_document
from tinfish.library.scenario_reader import scenario_from

pytestmark = pytest.mark.usefixtures("scenarios_of_1_0")


def flotilla(name="Boats", at=(0, 0), **boats):
    return {"name": name, "at": list(at), "heading": 0, "boats": boats, "base": "Murmansk"}


def battle(red, blue, navy="Britain", turns=3, blue_side=None, **conditions):
    sides = [{"name": "Red", "navy": navy, "groups": red}, {"name": "Blue", "navy": "Germany", "groups": blue}]
    sides[1] |= blue_side or {}
    data = {
        "rules": "mtb",
        "turns": turns,
        "conditions": {"year": 1944, "boats_out": True} | conditions,
        "sides": sides,
    }
    return scenario_from(parse_document(tomlkit.dumps(data).encode(), "test.toml"))


def still(*ships, name="Ships", at=(0, 2), **more):
    return group(name, *ships, at=at, speed=0, **more)


def until(game, doing, side=0):
    while (game.view()["doing"], game.view()["acting"]) != (doing, side):
        game.enter("done", [1] * 50)
    return game


def refused(game, line):
    with pytest.raises(Refused) as refusal:
        game.enter(line)
    return [each.rule for each in refusal.value.refusals]


def events(game, kind):
    return [event for entry in game.log() for event in entry.events if event.kind == kind]


def test_m4_a_failed_daylight_roll_stands():
    scenario = battle(
        [flotilla(vosper=2), flotilla("More", vosper=1), still("Ace", name="Cover", at=(0, 0))],
        [still("Z1")],
        boats_out=False,
    )
    games = [new_game(scenario, seed=seed) for seed in range(120)]
    out = [events(game, "daylight")[0].facts["allowed"] for game in games]
    assert 8 <= sum(out) <= 34  # one in six
    for game, allowed in zip(games, out, strict=True):
        assert len(events(game, "daylight")) == 1
        assert ship(game, "Vosper 3")["status"] == ("afloat" if allowed else "gone")
    with pytest.raises(BadInput):
        games[out.index(False)].enter("undo")


def test_m6_a_large_flotilla_is_shared_among_counters_with_a_roster():
    game = new_game(battle([flotilla(vosper=5, mgb=4)], [still("Z1")]), seed=1)
    assert [len(each["ships"]) for each in game.view()["groups"]] == [4, 5, 1]
    assert "Boats B holds Vosper 5, MGB 1, MGB 2, MGB 3, MGB 4." in told(game)


def test_m2_a_scenarios_own_boats_are_checked():
    with pytest.raises(Refused, match="M2"):
        new_game(battle([flotilla(elco=2)], [still("Z1")]))


@pytest.mark.parametrize(
    ("navy", "picked"),
    [("Britain", {"Vosper": 5, "S-boat": 1, "Elco": 4}), ("Italy", {"MAS": 8, "Vosper": 2}), ("Romania", {"MAS": 7})],
)
def test_m2_the_computer_picks_a_legal_force(navy, picked):
    game = new_game(battle([{"name": "Boats", "pick": 10, "base": "Dover"}], [still("Z1")], navy))
    names = [each["name"].split()[0] for each in game.view()["ships"] if each["side"] == 0]
    assert {name: names.count(name) for name in names} == picked


@pytest.mark.parametrize("table", [False, True])
def test_m2_a_player_picks_before_the_battle_and_not_after(table):
    game = new_game("norway-1944", table=table, seed=1)
    assert refused(game, "pick elco=9") == refused(game, "pick vosper=1") == ["M2"]
    game.enter("pick mas=2 elco=1")
    assert [each["name"] for each in game.view()["ships"] if each["side"] == 0] == ["MAS 1", "MAS 2", "Elco 1"]
    game.enter("m31 guns mas1 2 1" if table else "done")
    assert refused(game, "pick mas=3") == ["M2"]


@pytest.mark.parametrize(("navy", "hexes"), [("Italy", 4), ("Japan", 3), ("USSR", 8)])
def test_m7_how_far_boats_go_in_a_round(navy, hexes):
    game = until(new_game(battle([flotilla(mas=1)], [still("Z1", at=(0, -20))], navy, turns=1), seed=1), "move")
    assert refused(game, "boats move n n n" if navy == "USSR" else "boats move n n") == ["M7"]
    game.enter("boats move n n" if navy == "USSR" else "boats move n")
    while not game.winner:
        game.enter("done")
    assert ship(game, "MAS 1")["y"] == hexes


def test_m11_the_steps_are_data():
    rules = Rules(settings={"mtb.round.steps": ["move 4", "move 1-3", "move 2 4", "guns"]})
    game = new_game(battle([flotilla(vosper=1)], [still("Z1", at=(0, -20))], turns=1), rules=rules, seed=1)
    while not game.winner:
        game.enter("done")
    assert ship(game, "Vosper 1")["y"] == 2


def test_one_boat_can_be_ordered_by_herself():
    game = until(new_game(battle([flotilla(vosper=2)], [still("Z1", at=(0, -20))]), seed=1), "move")
    game.enter("vosper 2 move s")
    game.enter("done")
    assert (ship(game, "Vosper 1")["y"], ship(game, "Vosper 2")["y"]) == (1, -1)


def test_m8_splitting_fire_between_boats_gains_nothing():
    game = new_game(
        battle([still("Ace", at=(0, 0))], [flotilla(at=(0, -1), s=2)]),
        seed=1,
        rules=Rules(settings={"mtb.factors.mm_per_factor": 200}),
    )
    until(game, "gunnery")
    game.enter("ace fire sboat1 tertiary")
    game.enter("ace fire sboat2 aa")
    assert (boxes(game, "Ace")["tertiary"], boxes(game, "Ace")["aa"]) == (3, 1)
    assert sum(event.facts.get("dice", 0) for event in game.enter("done", [1] * 9).events) == 2


def test_m11_gunnery_is_simultaneous_and_comes_before_torpedoes():
    game = new_game(battle([still("Ace:escort", at=(0, 0))], [still("Z1:escort", name="Foe")]), seed=1)
    while game.view()["doing"] != "gunnery":
        game.enter("done")
    game.enter("done")
    game.enter("done 6 3 4 6 3 4")
    assert game.sunk == ["Ace", "Z1"]
    game = until(new_game(battle([flotilla(mas=2)], [still("Z1", at=(0, 3))], "Italy"), seed=1), "gunnery", 1)
    game.enter("z1 fire mas1")
    game.enter("done 6")
    assert refused(game, "mas1 launch z1") == ["M11"]
    assert refused(game, "boats launch z1 x2") == ["M12"]


@pytest.mark.parametrize(("weather", "sight"), [("clear", 6), ("cloud", 6), ("rain", 5), ("squall", 4), ("storm", 3)])
def test_m10_sighting_limits_fire(weather, sight):
    for distance in (sight, sight + 1):
        ships = [still("Ace:battleship", at=(0, 0))], [still("Hulk:transport", name="Foe", at=(0, distance))]
        game = new_game(battle(*ships, turns=1, weather=weather), seed=1)
        while not game.winner:
            game.enter("done")
        assert bool(events(game, "fire")) == (distance == sight)


def test_m10_a_gale_allows_no_combat():
    assert new_game(battle([flotilla(vosper=2)], [still("Z1", at=(0, 0))], weather="gale")).winner == "draw"


def test_a_night_of_attacks_that_ends_early_says_that_the_boats_can_do_no_more():
    convoy = still(*(f"Hulk {number}:transport" for number in range(3)))
    game = new_game(battle([flotilla(vosper=1)], [convoy], turns=30, night=True), seed=1)
    while not game.winner:
        game.enter("auto")
    assert game.view()["verdict"].startswith("No boats can attack again.")


def test_m11_combat_ends_when_no_enemy_is_in_sight():
    game = new_game(battle([flotilla(vosper=1)], [still("Hulk:transport", at=(0, -4))], turns=9), seed=1)
    while not game.winner:
        game.enter("done")
    assert (game.view()["turn"], "lost touch" in game.view()["verdict"]) == (1, True)


def test_m9_boats_choose_their_targets_and_may_search_again():
    game = new_game("lyme-bay", seed=1)
    game.enter("ninth hold")
    game.enter("fifth attack lst507")
    game.enter("done")
    game.enter("done 1")  # no contact
    assert (game.view()["turn"], boxes(game, "S-boat 1")["torpedo"]) == (2, 1)
    game.enter("ninth hold")
    game.enter("fifth attack lst507")
    game.enter("sboat2 attack lst58")
    game.enter("done")
    game.enter("convoy fire sboat6")
    game.enter("done 6 6  1 5 1 1 1 1  6 6  6 6 6 6 1 1 1 1")
    assert game.sunk == ["S-boat 6", "LST-58"]
    assert game.winner


def test_m9_a_screen_cannot_be_attacked_apart_from_its_convoy():
    game = new_game("lyme-bay", table=True)
    reply = game.enter("ninth attack azalea no-surprise", [1] * 20)
    assert sum(each.facts["dice"] for each in reply.events if each.facts.get("weapon") == "night guns") == 10
    assert refused(game, "ninth attack convoy") == ["M9"]
    assert refused(game, "azalea guns sboat1 1") == ["M3"]


@pytest.fixture
def table():
    return new_game(battle([flotilla(vosper=3)], [still("Z1", "Big:battleship")]), table=True, seed=1)


def test_a_battery_fires_once_an_impulse_and_is_halved_once(table):
    assert (
        sum(
            table.enter(line).events[0].facts["battery_dice"]["tertiary"]
            for line in ["z1 guns vosper1 2 tertiary x1 1", "z1 g vosper2 2hex 1"]
        )
        == 1
    )
    assert refused(table, "z1 guns vosper1 2") == ["M11"]
    assert refused(table, "big guns vosper1 4 primary") == ["M8"]
    assert refused(table, "big guns vosper1 7") == ["M10"]
    table.enter("next")
    table.enter("next")
    assert table.enter("z1 guns vosper1 2 6").events[-1].kind == "damage"


def test_a_counter_launches_in_one_line_and_only_once(table):
    table.enter("big guns vosper1 4 6 6 1")
    assert table.enter("boats torpedo big 0 6 1 1 1").events[0].kind == "warning"
    assert (boxes(table, "Big")["hull"], boxes(table, "Vosper 3")["torpedo"]) == (13, 0)
    assert refused(table, "boats torpedo big 0") == ["M12"]
    assert refused(table, "z1 torpedo vosper2 1") == ["M8"]


def test_late_gunnery_is_settled_before_the_torpedoes_of_its_impulse(table):
    table.enter("vosper1 torpedo big 0 6 1 1")
    table.enter("big guns vosper1 4 6 6 1")
    assert (table.sunk, boxes(table, "Big")["hull"]) == (["Vosper 1"], 14)


def test_a_corrected_entry_stays_in_its_own_impulse(table):
    table.enter("z1 guns vosper1 2 1")
    table.enter("next")
    table.enter("next")
    table.enter("z1 guns vosper1 2 6")
    table.enter("correct 1 dice 6")
    assert table.sunk == ["Vosper 1"]


def test_a_campaign_keeps_damage_and_reloads_torpedoes(table):
    table.enter("z1 guns vosper1 2 6")
    table.enter("boats torpedo big 2 1 1 1")
    table.enter("z1 takes torpedo 1, tertiary 1")
    table.enter("end")
    again = new_game(table.scenario, after=table, table=True)
    assert boxes(again, "Vosper 1") == {"hull": 1, "torpedo": 1}
    assert boxes(again, "Z1") == {"hull": 2, "tertiary": 1, "aa": 1, "torpedo": 1}


def test_the_captain_runs_in_launches_turns_away_and_screens():
    game = new_game("norway-1944", computer={"Soviet Union": "captain", "Germany": "captain"}, seed=2)
    while not game.winner:
        game.enter("done")
    story = told(game)
    assert story.index("to run in and launch at Convoy") < story.index("launches") < story.index("to turn away")
    assert "to screen its charge from Torpedo Brigade" in story
    assert "to get through" in story


def test_the_captain_withdraws_when_beaten():
    foes = [still("Z1:escort", "Z2:escort", "Z3:escort", name="Foes", at=(0, 5))]
    game = new_game(battle([still("Big:battleship", at=(0, 0))], foes), seed=1)
    until(game, "move", 1).enter("advise")
    assert "withdraw" not in game.view()["groups"][1]["order"]
    game.enter("foes hold")
    until(game, "gunnery").enter("big fire z1")
    game.enter("done 6" + " 1" * 11 + " 3 4")
    until(game, "gunnery").enter("big fire z2")
    game.enter("done 6" + " 1" * 11 + " 3 4")
    until(game, "move", 1).enter("advise")
    assert (game.sunk, game.view()["groups"][1]["order"].endswith("to withdraw")) == (["Z1", "Z2"], True)


def test_boats_that_find_only_boats_at_night_fight_on_the_board():
    game = new_game(battle([flotilla(vosper=1, mgb=1)], [flotilla("Foes", (0, 3), s=2)], night=True), seed=1)
    assert (game.view()["doing"], game.view()["board"]["visibility"]) == ("move", 3)


@pytest.mark.parametrize("random", ["Red", "Blue"])
def test_the_captain_beats_the_random_captain(random):
    outcomes = simulate("mtb-mirror", 60, seed=1, captains={random: "random"}, engine="python").outcomes
    assert outcomes["Blue" if random == "Red" else "Red"] >= 45


def test_next_impulse_lets_the_guns_fire_again(table):
    table.enter("z1 guns vosper1 2 1")
    with pytest.raises(Refused, match="again in the next impulse"):
        table.enter("z1 guns vosper1 2 1")
    reached = []
    for _ in range(5):
        table.enter("next impulse")
        reached.append((table.view()["turn"], table.view()["phase"]))
    assert reached == [(1, 2), (1, 4), (1, 6), (1, 8), (2, 0)]


def test_m4_only_an_umpire_may_give_the_daylight_die():
    scenario = battle([flotilla(vosper=2)], [still("Z1")], boats_out=False)
    solo, table = new_game(scenario, seed=3), new_game(scenario, table=True, seed=3)
    assert [event.kind for event in solo.log()[0].events][-2:] == ["daylight", "end"]
    with pytest.raises(BadInput):
        solo.enter("correct 0 dice 1")
    table.enter("z1 takes hull 1")
    table.enter("correct 0 dice 1")
    assert (ship(table, "Vosper 1")["status"], boxes(table, "Z1")["hull"]) == ("afloat", 1)
    table.enter("undo")
    assert ship(table, "Vosper 1")["status"] == "gone"


def test_a_ship_sunk_by_a_torpedo_still_launches_after_the_phase_has_moved_on(table):
    for line in ("next", "vosper1 takes sunk", "next"):
        table.enter(line)
    assert "launch" in [event.kind for event in table.enter("vosper1 t z1 1hex 1").events]
    assert table.view()["phase"] == 2


def test_late_damage_from_guns_comes_before_the_launches(table):
    for line in ("next", "vosper1 t z1 1hex 1"):
        table.enter(line)
    assert "void" in [event.kind for event in table.enter("vosper1 takes sunk from guns").events]


def test_a_torpedo_box_that_is_lost_is_not_taken_for_the_cause(table):
    table.enter("vosper1 takes torpedo 1 from guns")
    assert boxes(table, "Vosper 1")["torpedo"] == 0
