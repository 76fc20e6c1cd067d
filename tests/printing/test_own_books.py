"""An owner's ww1 book on paper."""

import pytest
from printing.paper import assert_tidy, extent, pages, words
from ww1.test_own_books import book, table

from tinfish.library.scenario_reader import load_scenario
from tinfish.web.tools.rule_forms import rules_from


def titled(found, title):
    return [page for page in found if title in page.title]


def test_logs_have_the_value_in_each_box_and_a_half_is_one_stroke():
    def strokes(game):
        (page,) = titled(pages(game), "logs: Red")
        lines = map(extent, page.lines)
        return page, sum(abs(r - left - 3.4) < 0.01 and abs(b - top - 3.4) < 0.01 for left, top, r, b in lines)

    game = table()
    game.enter("alder takes main ½")
    page, count = strokes(game)
    assert count == 1
    assert all(text in words(page) for text in ("21 19 17 11 5", "16 12 8 4", "class B armour", "DF 12", "12in guns"))


def test_the_card_has_the_books_rules_and_not_those_that_they_replace():
    (card,) = titled(pages(table()), "Reference card")
    text = words(card)
    assert all(each in text for each in ("7 (A)", "1:2 1:1 3:2 2:1 3:1", "1½", "a whole turn", "second-ship"))
    assert not any(each in text for each in ("Weight of fire", "super-heavy", "Gun hull", "Torpedo critical", "end-on"))


def test_sticks_are_marked_in_the_books_unit():
    found = pages(table("inches"))
    guns = words(*titled(found, "Gunnery sticks"))
    assert all(each in guns for each in ("LONG GUNS", "pierces Krupp", "6 in", "24 in"))
    assert "9.44 in" in words(*titled(found, "Torpedo sticks"))


@pytest.mark.parametrize("name", ["ww1-teaching", "dover-strait-1917"])
def test_a_kit_in_inches_sets_the_battle_out_in_inches(name):
    found = pages(name, rules=rules_from({"ww1.scale.unit": "inches"}))
    text = words(found[0], *titled(found, "Briefing"))
    assert "Across, in" in text and " cm" not in text
    scenario = load_scenario(name)
    assert f"visibility {int(scenario.conditions['visibility'] / 0.254) / 10:g} in" in text
    assert f"{round(abs(scenario.sides[1].groups[0].at[0]) / 2.54, 1):g} " in text


@pytest.mark.parametrize(("name", "unit"), [("miniatures", "cm"), ("inches", "inches")])
def test_every_page_is_tidy(name, unit):
    for page in pages(table(name, **{"scale.unit": unit})):
        assert_tidy(page)


def test_a_ship_list_prints_under_its_book():
    own = book()
    assert "23 21 18 12" in words(*pages(list(own["fleet"]), rules=own["rules"]))
