"""Games on a map that Tinfish 1.0 saved. It stored no orders, and its captain was not today's."""

import shutil
from pathlib import Path

import pytest

from tinfish import open_game

SAVED = Path(__file__).parent / "saved-by-1.0"


def course_of(game):
    events = [event for entry in game.log() for event in entry.events]
    shots = [
        [each.facts.get(key) for key in ("shooter", "target", "rolled")]
        for each in events
        if each.kind in ("hit", "miss")
    ]
    return shots, [[ship.get(key) for key in ("status", "x", "y", "boxes")] for ship in game.view()["ships"]]


# 1.0's captain launches where today's would not; he steers a ship that has left her group; a roll had other words.
@pytest.mark.parametrize("name", ["launched", "ship-alone", "boat-alone", "night-attack"])
def test_entries_that_are_settled_again_keep_their_orders_and_their_dice(name, tmp_path):
    with open_game(shutil.copy(SAVED / f"{name}.tinfish", tmp_path)) as game:
        before, first = course_of(game), next(entry for entry in game.log() if entry.number and entry.rolls)
        for _ in range(2):  # the second time, from the orders that the first has stored
            game.enter(f"correct {first.number} roll 1 {first.rolls[0].total}")
            assert course_of(game) == before


def test_the_random_player_keeps_his_targets_when_a_correction_changes_what_he_could_choose(tmp_path):
    def aims(game):
        return {(shooter, target) for shooter, target, _ in course_of(game)[0]}

    with open_game(shutil.copy(SAVED / "at-random.tinfish", tmp_path)) as game:
        before, ships = aims(game), course_of(game)[1]
        game.enter("correct 17 roll 2 12")  # a torpedo's damage, before the gunnery of entries 18 and 19
        assert course_of(game)[1] != ships
        assert [entry.line for entry in game.log() if entry.number == 19] == ["auto random"]
        assert aims(game) <= before
