"""What a seat is shown, may type and may roll under fog of war."""

import pytest
from foggy import head_on, heard, in_view, scenario, until

from tinfish import BadInput, Refused, new_game, open_game
from tinfish.core.events import Event
from tinfish.game.errors import NotAllowed
from tinfish.naval.hearing import Hearing
from tinfish.naval.knowledge import letters
from tinfish.naval.story import story


@pytest.fixture
def game():
    return new_game(scenario(in_view()), seed=2)


def texts(seat):
    return [event.text for event in heard(seat)]


def test_a_side_has_its_own_ships_and_its_contacts_and_the_umpire_has_all(game):
    view = game.seat("Raiders").view()
    assert [(ship["number"], ship["name"]) for ship in view["ships"]] == [(0, "Falke")]
    [contact] = view["contacts"]
    assert {key: contact[key] for key in ("number", "name", "status", "x", "y", "heading")} == {
        "number": 1,
        "name": "Contact A",
        "status": "in sight",
        "x": 0,
        "y": 0,
        "heading": 90,
    }
    assert (view["sides"][0]["objectives"], view["sides"][1]["points"][0]["most"]) == ([], None)
    assert [report["measured"] for report in view["reports"]] == [
        "Smoke was seen. Expect 1 destroyer, within 4 cm of 0, 0."
    ]
    assert game.seat("Guards").view()["reports"] == []
    known_as = {ship["name"]: ship["known_as"] for ship in game.view()["ships"]}
    assert known_as == {"Warden": "not sighted", "Steamer": "Contact A", "Falke": "Contact A"}


def test_contacts_are_lettered_as_the_columns_of_a_spreadsheet():
    assert [letters(label) for label in (1, 26, 27, 52, 53, 703)] == ["A", "Z", "AA", "AZ", "BA", "AAA"]


@pytest.mark.parametrize("target", ["contact a", "A", "at contact A x1", "contacta"])
def test_a_contact_is_fired_at_by_her_letter(game, target):
    [order] = until(game, "Raiders", "torpedoes").enter(f"falke launch {target}").events
    assert "Contact A" in order.text


@pytest.mark.parametrize("line", ["falke launch {}", "{} hold", "{}"])
def test_naming_a_hidden_ship_is_answered_like_naming_no_ship(game, line):
    seat, answers = until(game, "Raiders", "torpedoes"), set()
    for name in ("warden", "convoy", "escort", "zzzzzz"):
        with pytest.raises(BadInput) as error:
            seat.enter(line.format(name))
        answers.add(str(error.value).replace(name, "NAME"))
    assert len(answers) == 1


def test_the_umpire_may_use_a_true_name_but_not_to_fire_at_a_ship_out_of_sight(game):
    until(game, "Raiders", "torpedoes")
    with pytest.raises(Refused, match="Warden is not in sight") as refused:
        game.enter("falke launch warden")
    assert refused.value.refusals[0].rule == "T17"
    game.enter("falke launch steamer x1")
    entry = game.enter("done", [10]).entry
    assert "Falke launches 1 Standard torpedo at Steamer, 14 cm away." in texts(game)
    game.enter(f"correct {entry} roll 1 1")
    assert "Falke launches 1 Standard torpedo at Contact A, 14 cm away." in texts(game.seat("Raiders"))
    assert "A torpedo from Contact A at Steamer: HIT." in texts(game.seat("Guards"))
    assert texts(game.seat("Guards")).count("The umpire has changed an earlier entry.") == 1


def test_a_lost_contact_leaves_a_mark_that_cannot_be_fired_at(game):
    until(game, "Raiders", "move").enter("falke steer 180 full")
    seat = game.seat("Raiders")
    while seat.view()["contacts"][0]["status"] == "in sight":
        game.enter("done")
    [mark] = seat.view()["contacts"]
    until(game, "Raiders", "move").enter("done")
    until(game, "Raiders", "move")
    assert seat.view()["contacts"] == [mark]
    assert mark["x"] < game.view()["ships"][1]["x"]
    assert "Contact A is lost from sight." in texts(seat)


def test_a_side_rolls_its_own_shot_and_tinfish_the_damage_in_secret(game):
    seat, asked = until(game, "Raiders", "torpedoes"), []
    seat.enter("falke launch a x1")
    seat.enter("done", ask=lambda question: asked.append(question.purpose) or "1")
    assert asked == ["Falke's torpedo to hit"]
    assert [(roll.number, roll.purpose, roll.total) for roll in seat.log()[-1].rolls] == [(1, asked[0], 1)]
    assert any("Steamer" in roll.purpose and roll.by == "tinfish" for roll in game.log()[-1].rolls)
    assert not any("Steamer" in text for text in texts(seat))
    assert any("Steamer" in text for text in texts(game.seat("Guards"))[-3:])


def test_the_story_has_the_names_of_the_time(game):
    seat = until(game, "Raiders", "torpedoes")
    seat.enter("falke launch a x2")
    reply = seat.enter("done", [10, 10])
    assert story(reply.events, ())[0].text == "Falke launches 2 torpedoes at Contact A: no hits."
    theirs = [each.text for each in story(heard(game.seat("Guards")), ())]
    assert "Contact A launches 2 torpedoes at Steamer: no hits." in theirs


def test_a_side_that_waits_is_not_told_the_phase(game):
    until(game, "Raiders", "torpedoes")
    view = game.seat("Guards").view()
    assert (view["doing"], view["phases"], view["prompt"]) == ("wait", ["Waiting"], "Waiting for Raiders.")


def test_once_it_is_over_everybody_sees_all_and_what_each_side_knew(game):
    seat = until(game, "Raiders", "torpedoes")
    then = seat.picture().view_at(seat.log()[-1].moment)
    moment = game.history.position.head
    seat.enter("resign")
    assert [ship["name"] for ship in seat.view()["ships"]] == ["Warden", "Steamer", "Falke"]
    assert [entry.events for entry in seat.log()] == [entry.events for entry in game.log()]
    assert seat.picture().picture_at(moment, 1) == then


def test_each_sides_log_is_kept_in_the_file(tmp_path):
    with new_game(scenario("ww1 by night"), tmp_path / "game", seed=2) as game:
        for _ in range(8):
            game.enter("auto")
        before = [(game.seat(side).log(), game.seat(side).view()) for side in ("Guards", "Raiders")]
    with open_game(tmp_path / "game") as game:
        assert [(game.seat(side).log(), game.seat(side).view()) for side in ("Guards", "Raiders")] == before


def test_a_screen_that_follows_the_log_piece_by_piece_has_the_whole_of_it():
    game, held, revision = new_game(scenario("ww1 by night"), seed=2), [], 0
    for line in [*["auto"] * 7, "undo", "auto", "advise", "done", "resign", "undo"]:
        game.enter(line)
        known, rest = game.seat("Raiders").picture().log_since(revision)
        held, revision = held[:known] + rest, game.revision
        assert held == game.seat("Raiders").log()


def test_a_solo_player_may_undo_but_it_is_on_the_record_and_he_cannot_correct_or_read_reasons():
    game = new_game(head_on(), seed=2, computer={"Guards": "captain"})
    seat = game.shared_seat()
    seat.enter("steam on")
    assert seat.view()["contacts"]
    with pytest.raises(NotAllowed, match="only the umpire"):
        seat.enter("strike 1")
    with pytest.raises(BadInput, match="wait for the end"):
        seat.allow("reasons", True)
    with pytest.raises(NotAllowed, match="computer plays Guards"):
        game.shared_seat("Guards")
    with pytest.raises(NotAllowed):
        game.seat("Raiders").enter("undo")
    [note] = seat.enter("undo").events
    assert not seat.view()["contacts"]
    assert note.text.startswith("Undone: 3 turns of steaming on. Contact A is sighted")
    assert texts(game)[-1].endswith("A sighting was taken back with it.")


def test_at_a_table_nothing_is_hidden():
    game = new_game(scenario(in_view()), table=True)
    assert len(game.seat("Raiders").view()["ships"]) == 3


def test_enemies_in_company_are_a_group_that_does_not_get_in_the_way_of_a_ships_name():
    data = in_view() | {"conditions": {"visibility": 40, "fog_of_war": True}, "settings": {}}
    data["sides"][0]["groups"][1]["ships"].append({"name": "Collier", "like": "merchant"})
    seat = until(new_game(scenario(data), seed=2), "Raiders", "torpedoes")
    assert "Steamer and Collier are sighted." in [each.text for each in story(heard(seat), ())]
    for target in ("stea", "a", "Steamer's group"):
        assert seat.enter(f"falke launch {target}").events


def test_a_sides_own_names_do_not_count_the_enemys_ships(tmp_path):
    def own_names(enemies):
        sides = (
            f'[[sides]]\nname = "{side}"\n[[sides.groups]]\nname = "{side} boats"\n'
            f'ships = [{{ like = "destroyer", count = {n} }}]'
            for side, n in (("Red", enemies), ("Blue", 2))
        )
        conditions = "conditions = { fog_of_war = true, visibility = 5 }"
        (tmp_path / "alike.toml").write_text("\n".join(['rules = "ww1"', conditions, *sides]))
        return [ship["name"] for ship in new_game(tmp_path / "alike.toml").seat("Blue").view()["ships"]]

    assert own_names(1) == own_names(5)


def test_the_defender_is_told_of_each_long_shot_once():
    def shots(log):
        return [event.facts for entry in log for event in entry.events if event.facts.get("weapon") == "torpedo"]

    rolled_again = 0
    for seed in range(12):
        game = new_game("lyme-bay", seed=seed)
        while game.winner is None:
            told, true = shots(game.seat("Allies").log()), shots(game.log())
            game.enter("auto")
        assert sum(shot["dice"] or 1 for shot in told) <= sum(shot["dice"] for shot in true)
        rolled_again += sum(shot.get("pending", 0) for shot in true)
    assert rolled_again


def test_a_letter_that_no_contact_has_is_never_taken_for_the_only_contact():
    seat = until(new_game(scenario(in_view()), seed=2), "Raiders", "torpedoes")
    with pytest.raises(BadInput, match="no ship here is called 'contact c'"):
        seat.enter("falke launch contact c")
    seat.enter("falke launch contact x2")


@pytest.mark.parametrize(("cause", "told"), [("fire", "fire"), ("torpedo", "")])
def test_an_enemy_is_seen_to_burn_out_but_no_other_cause_of_her_sinking_is_told(game, cause, told):
    sinking = Event("sunk", "Steamer is SUNK.", facts={"ship": 1, "cause": cause})
    raiders = Hearing(game.referee).told(sinking)[-1].tellings[1]
    assert (raiders["text"], raiders["facts"]["cause"]) == ("Contact A is SUNK.", told)


def test_a_contacts_course_is_told_only_when_it_changes(game):
    until(game, "Guards", "move").enter("convoy steer 120")
    while game.view()["turn"] < 3:
        if game.view()["doing"] != "move" and 1 in game.view()["waiting"]:
            game.seat("Raiders").enter("falke hold")
        game.enter("done")
    told = [each.text for each in heard(game.seat("Raiders")) if each.kind == "move" and "Contact A" in each.text]
    assert told[0].startswith("Contact A is steering 120°")
    assert set(told[1:]) == {"Contact A holds her course."}


def test_the_enemys_salvo_on_target_is_a_straddle():
    game = new_game(head_on(), seed=1)
    while not game.view()["winner"] and game.view()["turn"] < 9:
        game.enter("auto")
        if theirs := [e for e in heard(game.seat("Guards")) if e.kind == "hit" and e.facts["weapon"] == "guns"]:
            break
    assert theirs[0].text.endswith(": STRADDLE.")
    assert story(theirs[:1], [])[0].text.endswith(": 1 straddle.")
