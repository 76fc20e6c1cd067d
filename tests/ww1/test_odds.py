"""Exact odds against icepool, which is given the tables afresh, and against many rolls."""

from collections import Counter
from math import ceil

import pytest
from icepool import Die, d

from tinfish import Rules, ww1_damage, ww1_gunnery, ww1_torpedo

# T13's large column: each row's highest roll, to the per cent of hull and the main and secondary boxes lost.
LARGE = {3: (10, 0, 0), 5: (15, 0, 1), 6: (20, 0, 1), 7: (25, 0, 0), 8: (25, 1, 0), 10: (30, 1, 1), 12: (35, 1, 0)}


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die if die.probability(outcome)}


def dreadnought_hit(hull, main, secondary):
    """The large column of T13, on 16 hull boxes."""

    def row(roll):
        share, lost_main, lost_secondary = LARGE[min(top for top in LARGE if roll <= top)]
        left = hull - ceil(16 * share / 100)
        state = (left, max(0, main - lost_main), max(0, secondary - lost_secondary)) if left > 0 else (0, 0, 0)
        return d(6).map(lambda critical: (0, 0, 0) if critical >= 5 else state) if roll >= 11 else state

    return (2 @ d(6)).map(row)


def after(hits):
    return Die([(16, 5, 6)]).map(dreadnought_hit, star=True, repeat=hits)


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_spread_equals_icepool(count):
    hits = count @ (d(10) <= 4)
    states = hits.map(after)
    odds = ww1_torpedo(5, shooter="mtb", count=count).odds()
    assert odds.exact
    assert odds.hits == chances(hits)
    assert odds.damage["hull"] == chances(states.map(lambda hull, main, secondary: 16 - hull))
    assert odds.damage["guns"] == chances(states.map(lambda hull, main, secondary: 11 - main - secondary))
    assert odds.sunk == states.probability((0, 0, 0))


def test_a_table_that_depends_on_earlier_damage_equals_icepool():
    table = {
        "dice": "d6",
        "by": "damaged",
        "columns": ["0-29", "30+"],
        "rows": [["1-4", "hull 1", "hull 2"], ["5-6", "hull 3", "sunk"]],
    }
    odds = ww1_damage("hull=10", hits=4, rules=Rules(settings={"ww1.tables.torpedo_damage": table})).odds()

    def hit(lost, roll):
        return min(10, lost + ((1 if roll <= 4 else 3) if lost < 3 else (2 if roll <= 4 else 10)))

    assert odds.damage["hull"] == chances(Die([0]).map(hit, d(6), repeat=4))


@pytest.mark.parametrize(
    "attack",
    [
        lambda: ww1_torpedo(3, count=2, target="CL"),
        lambda: ww1_gunnery(12, target="DD"),
        lambda: ww1_damage("CA", hits=2),
    ],
)
def test_odds_agree_with_many_seeded_rolls(attack):
    attack, trials = attack(), 3000
    odds, results = attack.odds(), [attack.roll(seed=seed) for seed in range(trials)]
    for key, spread in odds.damage.items():
        seen = Counter(result.damage[key] for result in results)
        assert sum(spread.values()) == 1
        assert set(seen) <= set(spread)
        for lost, chance in spread.items():
            assert abs(seen[lost] - trials * chance) <= 4 * (trials * chance * (1 - chance)) ** 0.5 + 1


def test_past_the_limit_on_work_the_odds_are_a_seeded_estimate():
    table = {"dice": "d100", "rows": [["1-50", "hull d100, main d100, secondary d100"], ["51-100", "none"]]}
    attack = ww1_damage("hull=60,main=9,secondary=9", rules=Rules(settings={"ww1.tables.torpedo_damage": table}))
    odds = attack.odds(seed=3)
    assert not odds.exact
    assert abs(odds.sunk - 0.5 * 0.41) < 2 * odds.estimate.margin


MIXED = {
    "dice": "d6",
    "rows": [
        ["1", "guns 2, secondary 1"],
        ["2", "secondary 1, guns 1, hull 1"],
        ["3", "guns d3, speed 2"],
        ["4", "main 1, hull 1/2, stopped"],
        ["5", "hull 30%, speed 1"],
        ["6", "hull d3, guns 1/2"],
    ],
}
BY_DAMAGE = {"dice": "d6", "by": "damaged", "columns": ["0-19", "20+"]}
BY_DAMAGE["rows"] = [["1-3", "guns 3", "hull 2, speed 1"], ["4-6", "hull 2", "guns 2, main 1"]]


@pytest.mark.parametrize("target", ["DD", "CL", "CA", "dreadnought"])
@pytest.mark.parametrize("table", [None, MIXED, BY_DAMAGE])
def test_adding_hits_up_gives_what_running_the_kernel_on_every_state_does(monkeypatch, table, target):
    rules = Rules(settings={"ww1.tables.torpedo_damage": table} if table else {})
    attacks = ww1_damage(target, hits=4, rules=rules), ww1_gunnery(12, target=target, rules=rules)
    added = [attack.odds() for attack in attacks]
    monkeypatch.setattr("tinfish.ww1.odds._adding", lambda *_: None)
    assert [attack.odds() for attack in attacks] == added


@pytest.mark.parametrize(("d10", "lowest"), [("1-10", 1), ("0-9", 0)])
@pytest.mark.parametrize("modifier", range(-8, 5))
def test_the_chance_of_a_hit_is_the_share_of_faces_at_or_under_the_number(d10, lowest, modifier):
    """T3: at 10 cm a total of 3 or less hits."""
    faces = sum(face + modifier <= 3 for face in range(lowest, lowest + 10))
    odds = ww1_torpedo(10, modifier=modifier, rules=Rules(settings={"ww1.d10": d10})).odds()
    assert odds.hits.get(1, 0) * 10 == faces
