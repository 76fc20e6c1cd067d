"""The umpire's lines, the limits that Tinfish keeps, and corrections."""

import pytest
from building import boxes, ship, table_game, told

from tinfish import BadInput, Refused

SINK_SHARK = "v28 torpedo shark 3cm 1 6 6"
SHARK_HITS_V2 = "shark guns v2 5cm 1 1 5"  # a straddle; no armament; one hull box


@pytest.fixture
def game():
    with table_game() as game:
        yield game


def refused(game, line):
    with pytest.raises(Refused) as refusal:
        game.enter(line)
    return [each.rule for each in refusal.value.refusals]


@pytest.mark.parametrize(
    "line",
    [
        "v28 torpedo marlborough 10cm x2 3 7 1 1",
        "V 28 t marl 10 cm 2x 3,7 1,1",
        "v28 launch at Marlborough x2 10 3 7 1 1",
        "v28 torp mar 9,5cm x2 b90 3 7 1 1",
    ],
)
def test_one_short_line_settles_an_attack(game, line):
    assert [event.kind for event in game.enter(line).events] == ["launch", "hit", "miss", "table", "damage"]
    assert (boxes(game, "Marlborough")["hull"], boxes(game, "V28")["tubes"]) == (14, 2)


def test_names_may_be_short_unaccented_or_the_start_of_another(game):
    game.enter("lutz t duke 20cm 9")
    game.enter("iron duke t v2 8 9")
    assert "Lützow launches 1 Standard torpedo at Iron Duke, 20 cm" in told(game)
    assert "Iron Duke launches 1 Standard torpedo at V2, 8 cm" in told(game)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("v t marl 10cm", "could be any of V28, V2"),
        ("v28 t marlbourough 10cm", "Did you mean Marlborough"),
        ("v28 torpeedo marl 10cm", "Did you mean torpedo"),
        ("v28 t marl", "give the range"),
        ("v28 t marl -3cm", "outside the limits"),
        ("v28 t marl 10cm 11", "no face 11"),
        ("v28 t marl 10cm evadng", "Did you mean evading"),
        ("flotilla t marl 10cm", "name one ship"),
        ("marl set hull 17", "0 to 16"),
    ],
)
def test_a_bad_line_says_why_and_changes_nothing(game, line, says):
    before = game.view()
    with pytest.raises(BadInput, match=says):
        game.enter(line)
    assert (game.view(), game.revision) == (before, 1)


def test_t6_counts_over_all_targets_in_a_turn_and_t7_over_the_battle(game):
    game.enter("v28 t marl 20cm 9")
    game.enter("v28 t duke 20cm 9")
    assert refused(game, "v28 t shark 20cm") == ["T6"]
    game.enter("turn")
    game.enter("v28 t marl 20cm x2 9 9")
    game.enter("turn")
    assert refused(game, "v28 t marl 20cm") == ["T7"]


def test_a_refusal_under_a_house_rule_says_so():
    with table_game(settings={"launches": {"destroyer": 1}}) as game, pytest.raises(Refused, match=r"T6.*\[yours\]"):
        game.enter("v28 t marl 10cm x2")


def test_t8_is_the_umpires_call_unless_a_bearing_is_given(game):
    assert refused(game, "v28 t marl 10cm b0") == refused(game, "v28 t marl 10cm 10°") == ["T8"]
    assert game.enter("v28 t marl 10cm 9").events[0].facts["bearing"] is None


def test_what_tinfish_knows_is_applied_and_the_rest_is_named():
    with table_game(conditions={"night": True}) as game:
        assert game.enter("v28 t shark 3cm end-on -1 9").events[1].facts["modifier"] == 1 + 1 + 2 - 1


def test_t5_a_torpedoed_ship_still_launches_but_does_not_shoot(game):
    game.enter(SINK_SHARK)
    assert game.enter("shark t v28 3cm x2 9 9").events[0].facts["count"] == 2
    assert refused(game, SHARK_HITS_V2) == ["T5"]


def test_t5_guns_that_a_torpedo_wrecks_do_not_shoot(game):
    game.enter("v28 t marl 3cm 1 4 4")  # an 8 costs a main box
    assert "4 main boxes bearing" in " ".join(
        event.text for event in game.enter("marl guns lutzow 30cm main 1 1 1").events
    )


def test_gunnery_is_simultaneous_and_each_battery_fires_once(game):
    game.enter("next")
    game.enter("lutzow guns shark 5cm main 1 6 5")
    assert ship(game, "Shark")["status"] == "sunk"
    game.enter(SHARK_HITS_V2)
    assert boxes(game, "V2")["hull"] == 2
    assert refused(game, SHARK_HITS_V2) == ["T15"]


def test_t5_holds_for_a_torpedo_entered_after_the_gunnery(game):
    assert game.enter(SHARK_HITS_V2).events[0].kind == "warning"
    late = game.enter(SINK_SHARK)
    assert late.events[0].kind == "warning"
    assert (boxes(game, "V2")["hull"], game.view()["doing"]) == (3, "gunnery")
    game.enter(f"correct {late.entry} dice 9")
    assert (boxes(game, "V2")["hull"], ship(game, "Shark")["status"]) == (2, "afloat")


def test_entries_that_are_settled_again_keep_their_own_dice(game):
    game.enter("marl guns lutzow 10cm 9 1 6 5")  # main misses; secondary straddles, and rolls 6 and 5
    game.enter("marl takes main all from torpedo")
    rolled = [event.facts["rolled"] for entry in game.log() for event in entry.events if "rolled" in event.facts]
    assert rolled == [1, 6, 5]


def test_an_overruled_refusal_is_on_the_record(game):
    assert refused(game, "v28 t marl 25cm x3 9 9 9") == ["T1", "T6"]
    events = game.enter("v28 t marl 25cm x3 9 9 9 !").events
    assert [event.rule for event in events if event.kind == "overruled"] == ["T1", "T6"]
    assert boxes(game, "V28")["tubes"] == 1


def test_damage_from_the_published_tables_and_corrections_to_a_log(game):
    game.enter("v28 t marl 3cm no-damage 1")
    assert boxes(game, "Marlborough")["hull"] == 16
    game.enter("marl takes hull 5, main 2, fire")
    assert ship(game, "Marlborough")["condition"].startswith("hull 11/16, main 3/5")
    game.enter("marl takes sunk")
    game.enter("marl set hull 4 fires 0")
    assert (ship(game, "Marlborough")["status"], ship(game, "Marlborough")["troubles"]) == ("afloat", [])


def test_t15_a_fire_burns_until_it_is_put_out(game):
    game.enter("marl takes fire")
    game.enter("turn 4")
    assert (boxes(game, "Marlborough")["hull"], ship(game, "Marlborough")["troubles"]) == (15, ["1 fire"])
    game.enter("turn 3")
    assert (boxes(game, "Marlborough")["hull"], ship(game, "Marlborough")["troubles"]) == (15, [])


def test_an_entry_from_an_earlier_turn_can_be_corrected_or_struck(game):
    first = game.enter("v28 t marl 10cm 1 1 1").entry
    for line in ("next", "lutzow guns duke 30cm main 1 1 2", "turn", "g41 t marl 10cm 1 1 1"):
        game.enter(line)
    game.enter(f"correct {first} v28 t duke 10cm 1 1 1")
    assert (boxes(game, "Marlborough")["hull"], boxes(game, "Iron Duke")["hull"]) == (14, 13)
    game.enter(f"strike {first}")
    assert (boxes(game, "Iron Duke")["hull"], boxes(game, "V28")["tubes"], game.view()["turn"]) == (15, 4, 2)
    assert "is corrected" in told(game)
    assert first not in [entry.number for entry in game.log()]
    assert "V28 launches" in told(game, struck=True)


def test_the_game_ends_at_its_last_turn_unless_the_umpire_plays_on():
    with table_game(turns=1) as game:
        game.enter(SINK_SHARK)
        game.enter("turn")
        assert (game.winner, game.sunk) == ("Red", ["Shark"])
        game.enter("undo")
        game.enter("turn!")
        assert (game.winner, game.view()["turn"]) == (None, 2)


def test_completion(game):
    assert game.referee.completions("ma") == ["marlborough"]
    assert game.referee.completions("v28 to") == ["torpedo"]
    assert game.referee.completions("v28 torpedo ir") == ["ironduke"]
    assert game.referee.completions("v28 torpedo ironduke 10cm eva") == ["evading"]


@pytest.mark.parametrize(
    ("line", "calls"),
    [
        ("v28 t marl 10cm evading 3", set()),
        ("v28 t marl 10cm -99", {"modifier"}),
        ("v28 t marl 10cm +0", set()),
        ("v28 t marl 10cm -90 deg", set()),
        ("v28 t marl 10cm b-90 +1", {"modifier"}),
        ("note +1 for style", set()),
        ("marl guns v28 10cm", {"phase"}),
        ("marl guns v28 10cm +2", {"modifier", "phase"}),
        ("next", {"phase"}),
        ("turn", {"phase"}),
    ],
)
def test_a_free_modifier_and_moving_the_phase_on_are_the_umpires_calls(game, line, calls):
    referee, sentence = game.referee, game.referee.read(line)
    before = referee.state(), list(sentence.words.left)
    assert referee.umpires_calls(sentence) == calls
    assert (referee.state(), sentence.words.left) == before


def test_the_umpire_may_play_on_once_time_is_up_but_not_once_it_is_called():
    with table_game(turns=1) as game:
        game.enter("turn")
        with pytest.raises(BadInput, match="the battle is over"):
            game.enter("turn")
        game.enter("turn!")
        assert (game.winner, game.view()["turn"]) == (None, 2)
        game.enter("end")
        with pytest.raises(BadInput, match="the battle is over"):
            game.enter("turn!")


def test_late_damage_from_guns_comes_before_the_repairs(game):
    for line in ("next", "next", "marl takes fire from guns"):
        game.enter(line)
    assert "to put out a fire" in told(game)


@pytest.mark.parametrize(
    ("lines", "late", "hull"),
    [
        (["shark set hull 2"], SINK_SHARK, None),
        (["shark set hull 1", "shark set hull 3"], SINK_SHARK, None),
        (["shark takes sunk", "shark set hull 2"], SINK_SHARK, None),
        (["shark withdraws", "shark set hull 3"], SINK_SHARK, None),
        (["shark set hull 2"], "shark takes hull 1 from torpedo", 1),
        (["shark set hull 1"], "shark takes hull 1 from torpedo", None),
        (["shark set hull 0"], "v28 t marl 20cm 9", None),
        (["shark takes sunk", "shark set hull 2"], "v28 t marl 20cm 9", 2),
        (["shark withdraws", "shark set hull 3"], "shark takes hull 1 from torpedo", 2),
    ],
)
def test_an_edit_that_is_settled_again_makes_the_same_change(game, lines, late, hull):
    for line in ("next", *lines, late):
        game.enter(line)
    for _ in range(2):  # each late launch has the edit settled again
        now = ship(game, "Shark")["status"], boxes(game, "Shark")["hull"]
        assert now == (("afloat", hull) if hull else ("sunk", 0))
        game.enter("g41 t duke 20cm 9")


@pytest.mark.parametrize(
    ("fact", "line"), [("damaged", "v28 t marl 10cm 2"), ("shooter_damaged", "marl t lutz 10cm 2")]
)
def test_a_modifier_may_go_by_the_damage_of_either_ship(fact, line):
    """At 10 cm a 2 hits. With +5 nothing does, so the line needs no more dice."""
    hurt = {"value": 5, "when": {fact: "10+"}}
    with table_game(settings={"modifiers": {"torpedo": {"hurt": hurt}}}) as game:
        game.enter("v28 t marl 10cm 3 1 1")  # 2 of her 16 hull boxes
        game.enter("turn")
        assert [event.kind for event in game.enter(line).events] == ["launch", "miss"]
