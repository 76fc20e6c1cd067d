"""Steaming on until something happens."""

import pytest
from foggy import battle, head_on, heard, in_view, scenario, ships, until

from tinfish import BadInput, Refused, new_game, open_game


def where(seat):
    view = seat.view()
    return view["turn"], len(view.get("contacts", ()))


def both_steam(game, line="steam on"):
    for _ in range(2):
        game.seat(game.scenario.sides[game.referee.acting].name).enter(line)


def test_two_seats_run_on_to_the_sighting_once_both_have_said_so():
    game = new_game(head_on(), seed=1)
    both_steam(game)
    for side in ("Guards", "Raiders"):
        assert where(game.seat(side)) == (5, 1)
        assert game.seat(side).view()["steaming"] == []
        stops = [event.text for event in heard(game.seat(side)) if event.kind == "steamed"]
        assert stops == [f"The enemy is sighted, so {side} stops steaming on."]


def test_neither_its_own_smoke_nor_a_ship_that_gets_through_stops_a_side():
    data = battle("ww1 by day")
    data["sides"][0]["exit"]["past"] = 3
    data["sides"][1]["groups"] = [{"name": "Far", "at": [0, 400], "ships": ships("Falke", "destroyer", 1)}]
    seat = new_game(scenario(data), seed=1, computer={"Raiders": "captain"}).shared_seat()
    seat.enter("escort smoke")
    events = seat.enter("steam on 3").events
    assert {"smoke", "through"} <= {event.kind for event in events}
    assert (events[-1].text, seat.view()["turn"]) == ("Nothing has happened, so Guards stops steaming on.", 4)


def test_one_seat_steams_on_while_the_other_is_asked_for_each_move(tmp_path):
    with new_game(head_on(), tmp_path / "game", seed=1) as game:
        until(game, "Guards", "move").enter("steam on")
    with open_game(tmp_path / "game") as game:
        guards, raiders = game.seat("Guards"), game.seat("Raiders")
        for _ in range(4):
            assert (guards.view()["steaming"], raiders.view()["steaming"]) == ([0], [])
            raiders.enter("done")
        guards.enter("resume")
        with pytest.raises(BadInput, match="not steaming"):
            guards.enter("resume")
        assert until(game, "Guards", "move").view()["turn"] == 3


def test_against_the_computer_it_is_one_command_that_one_undo_takes_back():
    game = new_game(head_on(), seed=1, computer={"Raiders": "captain"})
    seat, asked = game.shared_seat(), []
    before, revision = game.view(), game.revision
    seat.enter("steam on", ask=asked.append)
    assert where(seat)[1] == 1
    assert where(seat)[0] > 1
    assert (game.revision, asked) == (revision + 1, [])
    seat.enter("undo")
    assert game.view() == before


@pytest.mark.parametrize("line", ["steam on 2", "steam on"])
def test_an_undo_says_how_many_turns_of_steaming_it_takes_back(line):
    game = new_game(head_on(), seed=1, computer={"Raiders": "captain"})
    seat = game.shared_seat()
    seat.enter(line)
    turn, contacts = where(seat)
    (said,) = seat.enter("undo").events
    assert said.text.startswith(f"Undone: {turn - 1} turns of steaming on.")
    assert ("sighted" in said.text) == bool(contacts)


def test_it_comes_to_the_same_as_giving_each_move():
    for line, each in (("steam on", "done"), ("steam on captain", "auto")):
        steamed, by_hand = (new_game(head_on(), seed=1, computer={"Raiders": "captain"}) for _ in range(2))
        steamed.enter(line)
        while by_hand.referee.position < steamed.referee.position:
            by_hand.enter(each)
        assert by_hand.view() == steamed.view()


def test_it_stops_after_so_many_turns():
    game = new_game(head_on(), seed=1)
    both_steam(game, "steam on for 2 turns")
    assert where(game.seat("Guards")) == (3, 0)


def test_without_fog_it_runs_to_the_first_chance_to_fire():
    game = new_game(head_on(fog=False), seed=1)
    both_steam(game)
    assert game.view()["doing"] in ("torpedoes", "gunnery")
    assert not any(event.kind in ("hit", "miss") for event in heard(game))


def test_it_never_passes_over_a_shot():
    game = new_game(scenario(in_view()), seed=2)
    seat = until(game, "Raiders", "torpedoes")
    assert not seat.view()["may_steam_on"]
    with pytest.raises(Refused, match="no time to steam on"):
        seat.enter("steam on")


@pytest.mark.parametrize("line", ["steam on 0", "steam on ahead", "steam on 2 3", "steam on 1e9"])
def test_a_line_that_makes_no_sense_changes_nothing(line):
    game = new_game(head_on(), seed=1)
    with pytest.raises(BadInput):
        game.enter(line)
    assert (game.revision, game.view()["steaming"]) == (1, [])


def test_steam_is_still_the_start_of_a_steamers_name():
    seat = until(new_game(scenario(in_view()), seed=2), "Guards", "move")
    assert seat.enter("steam port 45").events[0].text.startswith("Convoy turns 45° to port")
    assert seat.enter("Steam on until something happens").events[0].kind == "move"


@pytest.mark.parametrize("course", ["zigzag", "hold-course"])
def test_in_a_night_of_attacks_the_tactics_that_were_given_stand(course):
    game = new_game(scenario("mtb by night"), seed=2)
    guards, raiders = until(game, "Guards", "search"), game.seat("Raiders")
    guards.enter(f"convoy tactics {course}")
    guards.enter("steam on")
    for _ in range(3):
        for flotilla in ("hunters", "support"):
            raiders.enter(f"{flotilla} hold")
        raiders.enter("done")
    steps = [step for step in game.history.steps_back(game.history.position.head) if step.side == 0 and step.orders]
    given = [step.orders["groups"]["Convoy"]["tactics"] for step in steps]
    assert len(given) > 1
    assert given == [given[-1]] * len(given)


def test_a_side_is_stopped_where_its_report_puts_the_enemy_and_not_where_he_is():
    """The report has him closing from 100 cm. At 8 cm a turn each, 100 - 16 x 4 is within 4 + 8 + 30 in turn 5."""
    data = battle("ww1 by day") | {"turns": 12, "conditions": {"visibility": 30, "fog_of_war": True}}
    guards, raiders = data["sides"]
    guards["groups"] = [{"name": "Far", "at": [-900, 900], "ships": ships("Warden", "destroyer", 1)}]
    del guards["objectives"], guards["exit"]
    raiders["groups"] = [{"name": "Own", "at": [0, 0], "heading": 0, "speed": 10, "ships": ships("F", "destroyer", 1)}]
    raiders["reports"] = [{"at": [0, 100], "within": 4, "heading": 180, "speed": 10}]
    seat = new_game(scenario(data), seed=1, computer={"Guards": "captain"}).shared_seat()
    assert seat.enter("steam on").events[-1].text == "The reported enemy should be near, so Raiders stops steaming on."
    assert where(seat) == (5, 0)


def test_an_order_with_no_ship_is_told_to_name_one():
    with pytest.raises(BadInput, match="name the ship or group first, as in: NAME steer 90"):
        new_game(head_on(), seed=1).enter("steer 90")
