"""What an umpire and several players meet at one table, with an owner's book and real dice."""

import pytest
from mtb.test_own_books import table_game
from ww1.test_own_books import table

from tinfish import BadInput, new_game
from tinfish.game.seat import Sent
from tinfish.naval.story import story


def begin(seat, line, **more):
    return seat.send(Sent(line, f"token of {line}"[:20], asks=True, **more)).unfinished


def warnings(outcome):
    return [event.text for event in outcome.events if event.kind == "warning"]


@pytest.mark.parametrize("rolled_first", [True, False])
def test_a_player_is_told_why_a_die_that_was_shown_as_a_straddle_misses(rolled_first):
    game = table()
    game.enter("next")
    blue = game.seat("Blue")
    entry = begin(blue, "birch guns alder 30cm")
    assert entry.question.verdicts[3].word == "STRADDLE"
    if rolled_first:
        entry = blue.answer(entry.token, entry.serial, "4").unfinished
    game.enter("cress guns alder 15cm 9")  # so Birch is the second ship on that target, and needs 3
    (warning,) = warnings(blue.answer(entry.token, entry.serial, "6" if rolled_first else "4"))
    assert "the 4 for Birch's main battery to straddle Alder was shown as STRADDLE, and is now MISS" in warning


def test_nothing_is_said_of_a_die_that_comes_to_the_same():
    game = table()
    game.enter("next")
    blue = game.seat("Blue")
    entry = begin(blue, "birch guns alder 30cm")
    game.enter("cress guns alder 15cm 9")
    assert warnings(blue.answer(entry.token, entry.serial, "9")) == []


@pytest.mark.parametrize(("start", "ship"), [(table, "alder"), (table_game, "elm")])
def test_a_repair_says_which_faces_succeed(start, ship):
    for face in range(1, 7):
        game = start()
        game.enter(f"{ship} takes stopped")
        entry = begin(game.shared_seat(), "turn")
        game.shared_seat().discard(entry.token)
        repair = next(event for event in game.enter("turn", [face]).events if event.kind == "repair")
        assert entry.question.verdicts[face - 1].succeeds == repair.facts["mended"]


def test_a_later_entry_that_a_correction_changes_only_in_its_working_shows_that_line():
    game = table()
    game.enter("cress torpedo alder 10cm 2 3")
    game.enter("birch guns alder 30cm 4 6")
    changes = begin(game.shared_seat(), "correct 1 roll 1 9", preview=True).changes
    (later,) = (each.facts for each in changes if each.facts["what"] == "Entry 2")
    assert "hull 4/5" in later["was"] and "hull 5/5" in later["now"]


def test_a_flotilla_that_is_still_to_come_is_not_said_to_be_spent():
    game = new_game("lyme-bay", table=True, seed=1)
    with pytest.raises(BadInput, match=r"Ninth Flotilla does not arrive until turn \d"):
        game.enter("ninthflotilla attack convoyt4")


def in_brief(game, line, dice=()):
    return [each.text for each in story(game.enter(line, dice).events, game.referee.ship_names)]


def test_the_log_names_a_counter_that_launches_and_keeps_a_sinking_with_its_attack():
    game = table_game()
    game.enter("next")
    (counter,) = (each for each in game.view()["groups"] if len(each["ships"]) > 1)
    told = in_brief(game, f"{counter['id']} torpedo fir 1hex 5 1 4 4")  # she has no secondary, so loses a third hull
    assert told == [f"{counter['name']} launches 2 torpedoes at Fir: 1 hit. Fir is SUNK."]


def test_the_log_says_which_repair_was_tried():
    game = table()
    game.enter("alder takes stopped, fire")
    told = in_brief(game, "turn", [6, 1])
    assert {"Alder fails to restart her engines.", "Alder manages to put out a fire."} <= set(told)
