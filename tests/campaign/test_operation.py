"""The rules of an operation (C1 to C8), on a sea whose distances can be worked out by hand."""

import pytest
from campaign.operations import CERTAIN, NEVER, forces, operation, run, ships, station, told, where

from tinfish import BadInput, Refused, new_campaign, new_game, open_campaign
from tinfish.game.errors import NotAllowed

CRUISER = forces(("Cruisers", "Dover", ships("light-cruiser", 15)))
ENEMY = forces(("Raiders", "Emden", ships("light-cruiser", 15, name="Wolf")))
CARGO = 'cargoes = [{ origin = "Dover", destination = "Harwich", points = 3, loads = 3 }]\n'
CONVOY = ("Convoy", "Dover", ships("merchant", 10, 2))
TARGET = 'targets = [{ name = "Town", at = [0.1, 2], points = 7, needs = 2 }]\n'
BOATS = forces(("Boats", "Dover", "boats = { vosper = 2 }"))
FREIGHTER = forces(("Freighters", "Emden", 'ships = ["Coastal freighter"]'))


def refusal(seat, line):
    with pytest.raises(Refused) as refused:
        seat.enter(line)
    return refused.value.refusals[0].rule


def test_a_force_has_the_speed_of_its_slowest_ship():
    mixed = 'ships = [{ like = "destroyer" }, { like = "merchant", knots = 10 }]'
    campaign = operation("ww1", forces(("Mixed", "Dover", mixed)), ENEMY)
    campaign.enter("patrol Mixed at Golf")
    places = [(run(campaign), where(campaign, "Mixed"))[1] for _ in range(3)]
    assert places == ["Bravo", "Charlie", "Echo"]  # 40, 80 and 120 miles


def test_a_patrol_goes_round_its_zones_until_it_is_changed():
    campaign = operation("ww1", CRUISER, ENEMY)
    campaign.enter("patrol Cruisers at Charlie, Echo")
    assert [(run(campaign), where(campaign, "Cruisers"))[1] for _ in range(4)] == ["Charlie", "Echo"] * 2


def test_an_escort_keeps_to_its_convoy_and_follows_it_into_port():
    campaign = operation("ww1", CARGO + forces(CONVOY, ("Escort", "Dover", ships("destroyer", 30))), ENEMY)
    campaign.enter("escort Escort Convoy")
    run(campaign)
    assert where(campaign, "Escort") == "Dover"
    campaign.enter("transport Convoy to Harwich")
    run(campaign)
    assert where(campaign, "Escort") == where(campaign, "Convoy") == "Bravo"
    run(campaign)
    assert where(campaign, "Escort") == where(campaign, "Convoy") == "Harwich"
    assert station(campaign, "Escort")["mission"] == "escort"


def test_cargo_scores_for_each_ship_until_the_loads_run_out():
    campaign, awarded = operation("ww1", CARGO + forces(CONVOY), ENEMY, turns=30), []
    for port in ("Harwich", "Dover", "Harwich", "Dover", "Harwich"):
        campaign.enter(f"transport Convoy to {port}")
        campaign.enter("on")
        assert where(campaign, "Convoy") == port
        awarded.append(campaign.view()["standings"][0]["awarded"])
    assert awarded == [6, 6, 9, 9, 9]


def test_a_mission_can_wait_for_dawn():
    campaign = operation("ww1", CRUISER, ENEMY, dark="20, 0", hour=20)
    campaign.enter("patrol Cruisers at Charlie dawn")
    assert [(run(campaign), where(campaign, "Cruisers"))[1] for _ in range(3)] == ["Dover", "Dover", "Charlie"]


def test_a_raid_scores_once_and_tells_the_enemy():
    campaign = operation("ww1", TARGET + CRUISER, ENEMY)
    campaign.enter("raid Cruisers on Town")
    run(campaign, 2)
    assert campaign.view()["standings"][0]["awarded"] == 7
    assert station(campaign, "Cruisers")["says"] == "return to Dover"
    assert told(campaign.seat("East"), "raided") == ["Town has been raided."]
    assert refusal(campaign, "raid Cruisers on Town") == "C8"


def test_a_raid_needs_the_strength():
    campaign = operation("ww1", TARGET.replace("needs = 2", "needs = 99") + CRUISER, ENEMY)
    assert refusal(campaign, "raid Cruisers on Town") == "C3"


def test_a_force_is_home_before_its_fuel_is_gone():
    campaign = operation("ww1", CRUISER, ENEMY, others={"ww1.dockyard.at_sea": 8}, turns=20)
    campaign.enter("patrol Cruisers at Golf")
    run(campaign, 8)
    assert where(campaign, "Cruisers") == "Harwich"
    assert len(told(campaign, "fuel")) == 1


@pytest.mark.parametrize("knots", [7, 15, 20, 29, 33])
def test_forces_that_pass_each_other_make_contact(knots):
    west = forces(("Cruisers", "Dover", ships("light-cruiser", knots)))
    campaign = operation("ww1", west, forces(("Raiders", "Emden", ships("destroyer", 20))), CERTAIN)
    campaign.enter("patrol Cruisers at Golf")
    campaign.enter("patrol Raiders at Alpha")
    campaign.enter("on")
    (contact,) = campaign.view()["operation"]["contacts"]
    assert where(campaign, "Cruisers") == where(campaign, "Raiders") == contact["zone"]


def test_forces_that_change_places_at_one_instant_make_contact():
    campaign = operation("ww1", CRUISER, ENEMY, CERTAIN)
    campaign.enter("patrol Cruisers at Charlie")
    campaign.enter("patrol Raiders at Delta")
    run(campaign, 2)
    campaign.enter("patrol Cruisers at Golf")
    campaign.enter("patrol Raiders at Alpha")
    run(campaign)
    assert where(campaign, "Cruisers") == where(campaign, "Raiders") in ("Charlie", "Delta")


def test_the_roll_for_contact_has_its_modifiers():
    """A d6 needs 4, with -2 at night, +1 for clear weather and +1 for a patrol: an even chance."""
    made = []
    for seed in range(60):
        campaign = operation("ww1", CRUISER, ENEMY, {}, seed=seed, dark="8, 12", turns=2)
        campaign.enter("patrol Cruisers at Delta")
        campaign.enter("patrol Raiders at Delta")
        made += [event for event in run(campaign, 2) if event.kind == "search"]
    assert len(made) == 60
    assert all(event.facts["made"] == (int(event.text.split("rolled ")[1][0]) >= 4) for event in made)
    assert 20 <= sum(event.facts["made"] for event in made) <= 40


def test_a_force_in_port_is_safe():
    campaign = operation("ww1", CRUISER, ENEMY, CERTAIN)
    campaign.enter("patrol Cruisers at Golf")
    run(campaign, 6)
    assert where(campaign, "Cruisers") == "Golf" and not told(campaign, "meeting")


def test_a_report_from_signals_is_late_and_an_interception_follows_it():
    campaign = operation("ww1", CRUISER, ENEMY, CERTAIN | {"scouting.signals": 1})
    west = campaign.seat("West")
    campaign.enter("intercept Cruisers")
    campaign.enter("patrol Raiders at Echo")
    run(campaign)
    assert west.view()["operation"]["reports"] == [] and where(west, "Cruisers") == "Dover"
    run(campaign)
    (report,) = west.view()["operation"]["reports"]
    assert report["age"] == 1 and report["zone"] in ("Delta", "Echo", "Foxtrot")
    while campaign.view()["operation"]["phase"] == "missions":
        campaign.enter("on")
    assert campaign.view()["operation"]["contacts"][0]["zone"] == "Echo"


def test_boats_sail_at_dusk_and_are_home_by_dawn():
    campaign = operation("mtb", BOATS, FREIGHTER, dark="20, 0, 4", hour=16)
    campaign.enter("patrol Boats at Delta")
    places = [(run(campaign), where(campaign, "Boats"))[1] for _ in range(8)]
    assert places == ["Dover", "Delta", "Delta", "Dover", "Dover", "Dover", "Dover", "Delta"]


def test_boats_keep_within_their_radius():
    campaign = operation("mtb", BOATS, FREIGHTER)
    campaign.enter("patrol Boats at Delta")  # 90 miles, of 110
    assert refusal(campaign, "patrol Boats at Echo") == "C5"


@pytest.mark.parametrize(("needs", "place"), [(6, "Charlie"), (0, "Dover")])
def test_boats_sail_by_day_only_after_the_daylight_roll(needs, place):
    campaign = operation("mtb", BOATS, FREIGHTER, others={"mtb.daylight.needs": needs})
    campaign.enter("patrol Boats at Charlie by-day")
    rolls = [event for event in run(campaign, 2) if event.rule == "M4"]
    assert where(campaign, "Boats") == place and len(rolls) == 1


def test_boats_from_the_pool_are_checked_under_m2():
    campaign = operation("mtb", "pool = [{ boats = { mgb = 3 } }]\n" + BOATS, FREIGHTER)
    assert refusal(campaign, "deploy West mgb=3 as Gunboats at Harwich") == "M2"
    campaign.enter("deploy West mgb=2 as Gunboats at Harwich")
    assert where(campaign, "Gunboats") == "Harwich"


def test_a_submarine_fires_one_torpedo_at_each_force_that_enters():
    east = forces(("Patrol", "Emden", 'ships = ["U19"], zones = ["Bravo"]'))
    campaign = operation("ww1", CRUISER, east, NEVER | {"hazards.submarine": [24] * 11})
    campaign.enter("patrol Cruisers at Bravo")
    run(campaign, 3)
    (launch,) = told(campaign, "launch")
    assert "1 Standard torpedo" in launch and "24 cm" in launch
    assert not any("U19" in text for text in told(campaign.seat("West")))
    assert refusal(campaign, "intercept Patrol") == "C6"


def test_an_mtb_fires_all_that_she_has_from_her_base_and_then_reloads():
    west = forces(("Boats", "Harwich", 'ships = [{ name = "CMB", like = "mtb", tubes = 2 }]'))
    campaign = operation(
        "ww1", west, forces(("Raiders", "Emden", ships("dreadnought", 20))), NEVER | {"hazards.mtb": [18] * 11}
    )
    campaign.enter("patrol Raiders at Charlie")
    run(campaign, 4)
    assert ["2 Light torpedoes" in text for text in told(campaign, "launch")] == [True]
    assert where(campaign, "Boats") == "Harwich" and told(campaign, "reload")


def test_a_minefield_is_secret_until_it_is_struck():
    field = 'minefields = [{ name = "Barrier", zones = ["Foxtrot", "Bravo"] }]\n'
    west = forces(("Fleet", "Dover", ships("dreadnought", 15, 2)))
    campaign = operation("ww1", west, field + ENEMY, NEVER | {"hazards.mine": 2})
    campaign.seat("East").enter("lay Barrier at Bravo")
    with pytest.raises(BadInput):
        campaign.seat("West").enter("lay Barrier at Foxtrot")
    assert campaign.seat("West").view()["operation"]["minefields"] == []
    campaign.enter("patrol Fleet at Bravo")
    run(campaign, 2)
    assert sum(ship["damaged"] or ship["status"] == "sunk" for ship in campaign.view()["ships"]) == 1
    assert [each["zone"] for each in campaign.seat("West").view()["operation"]["minefields"]] == ["Bravo"]
    assert not any("mine" in text for text in told(campaign.seat("East")))
    assert refusal(campaign, "lay Barrier at Foxtrot") == "C6"


def test_ships_change_company_only_where_they_are_together():
    west = forces(("One", "Dover", 'ships = ["Lion", "Tiger"]'), ("Two", "Harwich", 'ships = ["Dublin"]'))
    campaign = operation("ww1", west, ENEMY)
    with pytest.raises(BadInput, match="together"):
        campaign.enter("join Dublin to One")
    campaign.enter("patrol One at Delta")
    run(campaign)
    campaign.enter("detach Tiger as Spare")
    assert station(campaign, "Spare")["says"] == "return to Harwich"
    run(campaign)
    campaign.enter("join Tiger to Two")
    assert station(campaign, "Two")["strength"] == "1 heavy ship and 1 cruiser"


def in_contact(**more):
    campaign = operation("ww1", CRUISER, ENEMY, CERTAIN, **more)
    campaign.enter("patrol Cruisers at Delta")
    campaign.enter("patrol Raiders at Delta")
    campaign.enter("on")
    return campaign


def test_a_turn_waits_for_both_seats_and_an_order_takes_back_done():
    campaign = operation("ww1", CRUISER, ENEMY)
    west, east = campaign.seat("West"), campaign.seat("East")
    west.enter("done")
    west.enter("patrol Cruisers at Bravo")
    east.enter("on")
    assert campaign.view()["turn"] == 1
    west.enter("done")
    west.enter("done")
    assert campaign.view()["turn"] == 3


def test_a_contact_is_settled_at_once_only_if_both_sides_say_so():
    campaign = in_contact()
    assert refusal(campaign, "on") == refusal(campaign, "return Cruisers") == "C1"
    campaign.seat("West").enter("settle")
    assert not told(campaign, "result")
    campaign.seat("East").enter("settle 1")
    assert len(told(campaign, "result")) == 1 and campaign.view()["operation"]["phase"] != "contacts"


@pytest.mark.parametrize("table", [False, True])
def test_a_contact_is_fought_as_a_game_and_counts_once(table, tmp_path):
    campaign = in_contact(path=tmp_path / "strip.campaign")
    campaign.seat("West").enter("fight")
    with new_game(campaign.scenario(1), tmp_path / "action", table=table, seed=1) as game:
        for line in ("Wolf takes 1 hull", "end") if table else ("resign",):
            game.enter(line)
    campaign.close()
    with open_campaign(tmp_path / "strip.campaign") as campaign:
        for _ in range(2):
            campaign.enter(f'result "{tmp_path / "action"}"')
        view = campaign.view()
        assert (view["turn"], view["operation"]["contacts"], view["battles"]) == (3, [], [])
        if table:
            assert [ship["name"] for ship in view["ships"] if ship["damaged"]] == ["Wolf"]
        else:  # to resign is no escape
            assert [ship["actions"] for ship in view["ships"]] == [2, 2]


def test_the_beaten_turn_for_home_and_have_a_turn_to_get_clear(tmp_path):
    campaign = in_contact()
    campaign.enter("fight")
    with new_game(campaign.scenario(1), tmp_path / "action", table=True) as game:
        for line in ("Wolf takes 2 hull", "end"):
            game.enter(line)
    campaign.enter(f'result "{tmp_path / "action"}"')
    assert [station(campaign, name)["says"] for name in ("Cruisers", "Raiders")] == ["patrol Delta", "return to Emden"]
    campaign.enter("patrol Raiders at Delta")
    assert [sum(event.kind == "search" for event in run(campaign)) for _ in range(2)] == [0, 1]


def test_the_umpire_cannot_set_a_ship_that_is_in_a_battle():
    campaign = in_contact()
    campaign.enter("fight")
    with pytest.raises(BadInput, match="in a battle"):
        campaign.enter("set Wolf hull 1")


def test_a_ship_that_is_put_afloat_again_joins_a_force_in_port():
    campaign = operation("ww1", forces(("One", "Dover", 'ships = ["Lion", "Tiger"]')), ENEMY)
    for line in ("set Lion sunk", "set Lion afloat", "join Lion to One"):
        campaign.enter(line)
    assert station(campaign, "One")["strength"] == "2 heavy ships"


def test_an_escort_that_has_no_ships_left_is_in_nobodys_way():
    west = forces(CONVOY, ("One", "Dover", 'ships = ["Dublin"]'), ("Two", "Dover", 'ships = ["Shark"]'))
    campaign = operation("ww1", west, ENEMY)
    for line in ("escort Two with One", "join Shark to One", "escort One with Convoy"):
        campaign.enter(line)
    assert station(campaign, "One")["says"] == "escort Convoy"


def test_the_turn_in_which_a_ship_comes_home_is_no_turn_in_the_dockyard():
    campaign = operation("ww1", forces(("One", "Dover", 'ships = ["Lion"]')), ENEMY)
    for line in ("set Lion torpedoes 0", "patrol One at Alpha", "done", "return One", "done", "done"):
        campaign.enter(line)
    assert not told(campaign, "reload")
    run(campaign)
    assert told(campaign, "reload")


def test_the_daylight_roll_is_made_once_in_each_day_of_the_calendar():
    campaign = operation("mtb", BOATS, FREIGHTER, others={"mtb.daylight.needs": 0}, dark="20, 0, 4", hour=12)
    campaign.enter("patrol Boats at Charlie by-day")
    rolls = [sum(event.rule == "M4" for event in run(campaign)) for _ in range(8)]
    assert rolls == [1, 0, 0, 0, 0, 1, 0, 0]  # Monday noon, and Tuesday at 08:00


def test_running_on_stops_for_boats_that_come_into_the_pool():
    campaign = operation("mtb", "pool = [{ boats = { vosper = 1 }, arrives = 4 }]\n" + BOATS, FREIGHTER)
    campaign.enter("on")
    assert campaign.view()["turn"] == 4


def test_another_battle_after_an_undo_does_not_own_the_first_ones_game():
    campaign = new_campaign("ww1", sides=["Blue", "Red"])
    for line in ("add Lion to Blue as One", "add Tiger to Blue as Two", "add Moltke to Red as Three"):
        campaign.enter(line)
    ids = []
    for line in ("battle One v Three", "battle One v Three", "battle Two v Three", "battle One v Three night"):
        campaign.enter(line)
        ids.append(campaign.scenario(1).id)
        campaign.enter("undo")
    assert ids[0] == ids[1] and len(set(ids)) == 3


def test_undo_buys_no_new_luck():
    campaign = in_contact()
    first = campaign.enter("settle").events
    campaign.enter("undo")
    assert campaign.enter("settle").events == first


def test_only_a_side_that_plays_alone_can_undo_and_it_can_correct_nothing():
    shared, alone = (operation("ww1", CRUISER, ENEMY, computer=each) for each in (None, {"East": "commander"}))
    for campaign in (shared, alone):
        campaign.seat("West").enter("patrol Cruisers at Delta")
    for seat, line in ((shared.seat("West"), "undo"), (alone.seat("East"), "undo"), (alone.seat("West"), "strike 1")):
        with pytest.raises(NotAllowed, match="only the umpire"):
            seat.enter(line)
    west = alone.seat("West")
    alone.enter("set Wolf hull 1")
    said = [event.text for _ in range(2) for event in west.enter("undo").events]
    assert said == ["An entry of the umpire's is undone.", "Undone: patrol Cruisers at Delta."]
    assert station(west, "Cruisers")["mission"] == ""


def test_a_mission_is_the_players_own_until_advice_is_asked_for():
    west = operation("ww1", CRUISER, ENEMY, computer={"East": "commander"}).seat("West")
    own = []
    for line in ("patrol Cruisers at Delta", "done", "advise", "undo"):
        west.enter(line)
        own.append(station(west, "Cruisers")["by_hand"])
    assert own == [True, True, False, True]


def test_the_last_turn_ends_it_and_the_secrets_come_out():
    campaign = operation("ww1", TARGET + CRUISER, ENEMY, turns=3)
    campaign.enter("raid Cruisers on Town")
    run(campaign, 3)
    east = campaign.seat("East")
    assert east.view()["operation"]["winner"] == "West" and where(east, "Cruisers") == "Charlie"
    with pytest.raises(BadInput, match="over"):
        campaign.enter("on")
    with pytest.raises(BadInput, match="over"):
        campaign.enter("award East 50")


def test_a_person_cannot_order_the_computers_forces():
    campaign = operation("ww1", CRUISER, ENEMY, computer={"East": "commander"})
    with pytest.raises(BadInput, match="computer"):
        campaign.enter("patrol Raiders at Delta")
    campaign.seat("West").enter("done")
    assert campaign.view()["turn"] == 2


def test_an_escort_that_comes_up_in_time_is_in_the_battle():
    """Each has 90 miles to Delta: the raiders take three and a half hours, and the cover four."""
    west = forces(("Cruisers", "Harwich", ships("light-cruiser", 30)), ("Cover", "Dover", ships("destroyer", 23)))
    campaign = operation("ww1", west, forces(("Raiders", "Emden", ships("destroyer", 26, name="Wolf"))), CERTAIN)
    for line in ("patrol Cruisers at Delta", "escort Cover with Cruisers", "patrol Raiders at Delta", "done"):
        campaign.enter(line)
    assert campaign.view()["operation"]["contacts"][0]["says"].startswith("Cruisers and Cover against Raiders")


def test_an_escort_waits_for_a_charge_that_is_coming_its_way():
    west = forces(("Cruisers", "Dover", ships("light-cruiser", 5)), ("Cover", "Harwich", ships("destroyer", 15)))
    campaign = operation("ww1", west, ENEMY)
    for line in ("patrol Cruisers at Golf", "escort Cover with Cruisers", "done"):
        campaign.enter(line)
    assert (where(campaign, "Cruisers"), where(campaign, "Cover")) == ("Alpha", "Bravo")


def test_a_ship_that_is_detached_after_a_battle_has_its_turn_to_get_clear(tmp_path):
    west = forces(("Cruisers", "Dover", 'ships = ["Lion", "Tiger"]'))
    campaign = operation("ww1", west, ENEMY, CERTAIN)
    for line in ("patrol Cruisers at Delta", "patrol Raiders at Delta", "on", "fight"):
        campaign.enter(line)
    with new_game(campaign.scenario(1), tmp_path / "action", table=True) as game:
        game.enter("end")
    for line in (f'result "{tmp_path / "action"}"', "detach Lion as Cripple", "patrol Cripple at Delta"):
        campaign.enter(line)
    assert [sum(event.kind == "search" for event in run(campaign)) for _ in range(2)] == [0, 2]


def reported_every_turn(rules, west, east, **calendar):
    campaign = operation(rules, west, east, NEVER | {"scouting.signals": -10, "scouting.late": 0}, **calendar)
    campaign.seat("East").enter(f"patrol {'Raiders' if east is ENEMY else 'Freighters'} at Delta")
    return campaign


def stops(campaign):
    """The turns at which West is stopped, when East never is."""
    found = []
    while not campaign.view()["operation"]["winner"]:
        campaign.seat("West").enter("on")
        while campaign.view()["operation"]["commands"][0]["ready"] and not campaign.view()["operation"]["winner"]:
            campaign.seat("East").enter("done")
        found.append(campaign.view()["turn"])
    return found[:-1]


def test_running_on_stops_once_for_a_cruiser():
    assert stops(reported_every_turn("ww1", CRUISER, ENEMY)) == [2]


def test_running_on_stops_for_a_convoy_when_boats_can_sail():
    campaign = reported_every_turn("mtb", BOATS, FREIGHTER, dark="20, 0, 4", hour=8)
    assert stops(campaign) == [4]  # 20:00
    assert told(campaign.seat("West"), "mission") == ["Report 1 is within reach of Boats."]


def test_running_on_does_not_stop_for_what_no_force_can_go_for():
    assert stops(reported_every_turn("mtb", BOATS, FREIGHTER)) == []  # it is never dark


def test_a_force_names_the_cripple_that_slows_it():
    campaign = operation("ww1", forces(("One", "Dover", 'ships = ["Lion", "Tiger"]')), ENEMY)
    assert station(campaign, "One")["slowed_by"] == []
    campaign.enter("set Lion slowed 1")
    assert station(campaign, "One")["slowed_by"] == ["Lion"]


def test_the_commander_gathers_his_heavy_ships_off_a_target():
    west = forces(("Fleet", "Dover", ships("dreadnought", 20, 3)), ("Scouts", "Harwich", ships("battlecruiser", 25)))
    campaign = operation("ww1", west, TARGET + ENEMY, computer={"West": "commander"})
    run(campaign, 3)
    assert where(campaign, "Fleet") == where(campaign, "Scouts") == "Echo"
    assert station(campaign, "Scouts")["says"] == "escort Fleet"


def test_boats_that_have_raided_by_day_keep_their_leave_to_come_home_by_day():
    target, raided = TARGET.replace("[0.1, 2]", "[0.1, 1]"), []
    for seed in range(12):
        campaign = operation("mtb", target + BOATS, FREIGHTER, seed=seed)
        campaign.enter("raid Boats on Town by-day")
        if any(event.kind == "raid" for event in run(campaign)):
            raided.append(station(campaign, "Boats")["says"])
    assert set(raided) == {"return to Dover, by day too if the roll allows"}
