"""Tables as rulebooks word them. Every figure is invented."""

import random

import pytest

from tinfish.core.errors import BadInput
from tinfish.library.pasting.gun_chart import read_gun_chart
from tinfish.library.pasting.table import read_pasted
from tinfish.library.rulesets import defaults
from tinfish.web.tools.rule_forms import context_of


def paste(text, rules="ww1", by="", dice="2d6", html="", **meanings):
    return read_pasted(text, context_of(rules, ["flooding"], meanings, by), html, dice)


WW1_CELLS = {
    "2 hull boxes and 1 turret": "hull 2, main 1",
    "1 hull box": "hull 1",
    "Half a hull box": "hull ½",
    "½ hull box": "hull ½",
    "1½ hull boxes, dead in the water": "hull 1½, stopped",
    "One and a half hull boxes": "hull 1½",
    "1 1/2 hull": "hull 1½",
    "1,5 hull boxes": "hull 1½",
    "half hull": "hull 50%",
    "Loses half of her hull boxes": "hull 50%",
    "1/4 hull": "hull 25%",
    "Two thirds of hull lost": "hull 67%",
    "Speed halved": "speed 50%",
    "Speed 0": "stopped",
    "-1 speed": "speed 1",
    "All torpedo tubes destroyed": "tubes all",
    "Lose a turret & two secondaries.": "main 1, secondary 2",
    "1d3 hull + fire": "hull 1d3, fire",
    "D6+1 hull boxes; rudder jammed": "hull d6+1, steering",
    "2 x hull": "hull 2",
    "Hull (2)": "hull 2",
    "Hull: 2": "hull 2",
    "2 hull 1 gun": "hull 2, guns 1",
    "1 hull, roll on the flooding table": "hull 1, roll flooding",
    "1 hull plus a critical hit": "hull 1, roll torpedo_critical",
    "Magazine explodes - ship sinks!": "sunk",
    "2 hull\nboxes": "hull 2",
    "1 hull box\n1 turret": "hull 1, main 1",
    "Dead in\nthe water": "stopped",
    **dict.fromkeys(["Sinks", "Ship sinks", "SUNK", "The ship is sunk", "Ship destroyed"], "sunk"),
    **dict.fromkeys(["No damage", "Dud", "Miss", "—", "n/e", "No effect.", "0"], "none"),
}
MTB_CELLS = {
    "2 hull and 1 secondary (if none, 1 more hull)": "hull 2, secondary 1 (if none, hull 1)",
    "1 primary, or 1 hull if none": "primary 1 (if none, hull 1)",
    "Lose 1 AA factor; if there are none left, 1 hull": "aa 1 (if none, hull 1)",
    "1 torpedo tube": "torpedo 1",
    "1/2 hull": "hull 50%",
}


@pytest.mark.parametrize(("rules", "cells"), [("ww1", WW1_CELLS), ("mtb", MTB_CELLS)])
def test_a_cell_is_read_as_a_rulebook_words_it(rules, cells):
    wording = context_of(rules, ["flooding"], {}).wording
    assert {cell: wording.strict(cell) for cell in cells} == cells
    assert wording.unknown == {}


@pytest.mark.parametrize(
    "cell",
    [
        "½ hull",
        "Speed reduced to 2",
        "1 hull or 1 turret",
        "No fire",
        "2 hull per turn",
        "Sinks on a 6",
        "2",
        "2 fires",
    ],
)
def test_words_that_could_mean_something_else_are_asked_about(cell):
    assert paste(f"1-3\tDud\n4-6\t{cell}").questions


def test_an_unknown_word_is_asked_once_and_its_answer_serves_every_cell():
    text = "d6\tDD\tOthers\n1-3\t1 boiler\t2H*\n4-6\t2 boilers, 1H\tListing"
    assert [each.word for each in paste(text).questions] == ["boiler", "h", "*", "listing"]
    read = paste(text, boiler="speed", h="hull", listing="1 hull box and rudder", **{"*": "fire"})
    assert read.table["rows"] == [["1-3", "speed 1", "hull 2, fire"], ["4-6", "speed 2, hull 1", "hull 1, steering"]]
    assert read.questions == read.notes == []


@pytest.mark.parametrize(
    ("rolls", "dice", "strict"),
    [
        ("1-2|3-5|6+", "d6", "1-2|3-5|6+"),
        ("1,2|3, 4|5 or 6", "d6", "1-2|3-4|5-6"),
        ("1,3,5|2,4,6", "d6", "1|3|5|2|4|6"),
        ("2 or less|3 to 5|6 or more", "d6", "up to 2|3-5|6+"),
        ("2–6|7–9|10–12", "2d6", "2-6|7-9|10-12"),
        ("1-5|6-8|9,0", "d10", "1-5|6-8|9-10"),
        ("1-8|9-0", "d10", "1-8|9-10"),
        ("1-9|0", "d10", "1-9|10"),
        ("0-2|3-9", "d10", "1-2|10|3-9"),
        ("01-60|61-00", "d100", "1-60|61-100"),
        ("3-10|11-18", "3d6", "3-10|11-18"),
        ("1-2|3-4|5+", "", "1-2|3-4|5+"),
        ("2-6|7-9|10+", "", "2-6|7-9|10+"),
        ("1-3|4-7", "", "1-3|4-7"),
    ],
)
def test_the_rolls_tell_the_dice_or_they_are_asked_for(rolls, dice, strict):
    read = paste("\n".join(f"{roll}\tfire" for roll in rolls.split("|")), dice="2d6")
    assert (read.table["dice"], "|".join(row[0] for row in read.table["rows"])) == (dice, strict)
    assert [each.word for each in read.questions] == ([] if dice else ["(dice)"])


def test_named_dice_win_and_a_row_that_they_cannot_roll_is_noted():
    read = paste("Roll 1D6\tResult\n0 or less\tDud\n1-6\tFire\n7+\tSinks")
    assert read.table == {"dice": "d6", "rows": [["1-6", "fire"]]}
    assert len(read.notes) == 2


def test_kinds_that_a_table_leaves_out_go_with_the_nearest_and_are_noted():
    read = paste("\tDD\tCL\tCA\tBB\n1-6\tSinks\thalf hull\t2 hull\tDud")
    small, light, armoured, large = (column.split(", ") for column in read.table["columns"])
    assert read.table["by"] == "kind"
    assert ("mtb" in small, light[0], armoured[0], "battlecruiser" in large) == (
        True,
        "light-cruiser",
        "armoured-cruiser",
        True,
    )
    assert "Your table has no column for battlecruiser, which is put with BB." in read.notes


@pytest.mark.parametrize(
    ("headings", "by", "columns"),
    [
        ("DF 1-2\tDF 3-8\tDF 9+", "target DF", ["1-2", "3-8", "9+"]),
        ("Weight 1-4\t5-9\t10-20", "weight", ["up to 4", "5-9", "10+"]),
        ("Small\tLight or medium\tLarge ships", "size", ["small", "light, medium", "large"]),
    ],
)
def test_headings_name_their_fact(headings, by, columns):
    table = paste(f"d6\t{headings}\n1-6\t-\t-\t-").table
    assert (table["by"], table["columns"]) == (by, columns)


def test_an_unknown_heading_is_asked_about():
    text = "\tDD\tCapital\n1-6\tSinks\tDud"
    assert [each.word for each in paste(text).questions] == ["capital"]
    assert paste(text, capital="dreadnought").table["columns"][1].startswith("dreadnought, battlecruiser")


BOOK = {
    "dice": "d6",
    "by": "target DF",
    "columns": ["1-2", "3-8", "9+"],
    "rows": [
        ["1-2", "hull 1", "hull ½", "none"],
        ["3-5", "sunk", "hull 2, main 1", "hull 1"],
        ["6+", "sunk", "sunk", "hull 1½, stopped"],
    ],
}
LINES = [
    ["d6", "DF 1-2", "DF 3-8", "DF 9+"],
    ["1-2", "1 hull box", "Half a hull box", "Dud"],
    ["3-5", "Ship sinks", "2 hull boxes and 1 turret", "1 hull box"],
    ["6+", "Ship sinks", "Ship sinks", "1½ hull boxes, dead in the water"],
]


@pytest.mark.parametrize("between", ["\t", " ", "    ", " | "])
def test_a_books_table_is_the_same_however_its_cells_are_parted(between):
    read = paste("Mine and torpedo damage\r\n" + "\r\n".join(map(between.join, LINES)))
    assert (read.table, read.questions) == (BOOK, [])


def test_a_table_on_its_side_is_turned():
    assert paste("\n".join("\t".join(line) for line in zip(*LINES, strict=True))).table == BOOK


def test_a_spreadsheets_text_has_quoted_line_breaks_and_empty_merged_cells():
    text = (
        'Torpedo damage\t\t\t\r\n"Die\nroll"\tTarget DF\t\t\r\n\t1-2\t3-8\t9+\r\n'
        "1-2\t1 hull box\tHalf a hull box\tDud\r\n"
        '3-5\tShip sinks\t"2 hull boxes\nand 1 turret"\t1 hull box\r\n'
        '6+\tShip sinks\t\t"1½ hull boxes\nDead in the water"\r\n'
    )
    assert [each.word for each in paste(text).questions] == ["(empty)"]
    assert paste(text, **{"(empty)": "left"}).table == BOOK


def test_a_spreadsheets_html_shows_which_cells_are_merged():
    html = """<style>td {color: red}</style><table>
    <tr><td rowspan=2>Die<br>roll<td colspan="3">Target DF<tr><td>1-2<td>3-8<td>9+
    <tr><td>1-2</td><td>1 hull box</td><td>Half a
      hull box</td><td>Dud</td></tr>
    <tr><td>3-5</td><td rowspan=2>Ship sinks</td><td>2 hull boxes<br>1 turret</td><td>1&nbsp;hull box</td></tr>
    <tr><td>6+</td><td>"</td><td>1&frac12; hull boxes, dead in the water</td></tr></table>"""
    rows = paste("ignored", html=html).table["rows"]
    assert rows == [*BOOK["rows"][:2], ["6+", "sunk", "hull 2, main 1", "hull 1½, stopped"]]


def test_a_ditto_mark_is_no_quotation():
    assert [row[1] for row in paste('1\tFire\n2\t"\n3-5\t"\n6\tSinks').table["rows"]] == ["fire"] * 3 + ["sunk"]


def test_a_short_row_shows_where_it_is_short():
    assert paste("No Yes\n1-3 - fire\n4-6 sunk").table["rows"] == [["1-3", "none", "fire"], ["4-6", "sunk", "?"]]


@pytest.mark.parametrize("between", ["\t", " ", "    ", " | "])
@pytest.mark.parametrize("rules", ["ww1", "mtb"])
def test_every_stand_in_reads_back_from_a_paste(rules, between):
    for table in (each.value for each in defaults(rules).under("tables")):
        lines = [["Roll", *table.get("columns", ["Result"])], *table["rows"]]
        text = "A title\r\n" + "\r\n".join(between.join(line) for line in lines)
        assert paste(text, rules, table.get("by", ""), table["dice"]).table == table


@pytest.mark.parametrize(
    "text", ["", "Just words", "1\tfire\n" * 1001, "1" + "\tfire" * 33, "1\t" + "x" * 401, "1 fire fire\n" * 600]
)
def test_what_is_no_table_or_is_too_large_is_refused(text):
    with pytest.raises(BadInput):
        paste(text)


def test_any_jumble_of_a_tables_parts_is_read_or_refused():
    parts = [
        *'\t\t\t\n\n |"(),+-/*½0:',
        *(cell for line in LINES for cell in line),
        "if none",
        "1/0",
        "2d0",
        "9-3",
        "BB",
    ]
    chance = random.Random(1)
    for _ in range(1500):
        try:
            table = paste("".join(chance.choices(parts, k=chance.randint(1, 16)))).table
        except BadInput:
            continue
        assert {len(row) for row in table["rows"]} <= {len(table.get("columns", [""])) + 1}


@pytest.mark.parametrize("between", ["\t", " ", " | "])
def test_an_odds_table_keeps_its_ratios_and_its_plain_amounts(between):
    lines = [["d6", "1:2", "1:1", "3:2"], ["1,2", "-", "-", "½"], ["3,4", "-", "1", "1"], ["5,6", "1", "1½", "2"]]
    context = context_of("ww1", [], {}, "attack : target DF", "gun_odds")
    assert read_pasted("\n".join(map(between.join, lines)), context).table == {
        "dice": "d6",
        "by": "attack : target DF",
        "columns": ["1:2", "1:1", "3:2"],
        "rows": [["1-2", "none", "none", "½"], ["3-4", "none", "1", "1"], ["5-6", "1", "1½", "2"]],
    }


@pytest.mark.parametrize(
    "text",
    [
        "Gun\tto 20 cm\tto 40 cm\tto 60 cm\n12in\t7 (A)\t5 (B)\t2 (C)\n9.2in\t6 (B)\t4 (C)\t1\n4in\t5\t1\t",
        "To straddle\nGun to 20 cm to 40 cm to 60 cm\n12in 7 (A) 5 (B) 2 (C)\n9.2in 6 (B) 4 (C) 1\n4in 5 1",
        '\tRange, cm\t\t\n\t41-60\t21-40\t0-20\n12in\t2C\t5/B\t"7\nA"\n9.2in\t1\t4C\t6B\n4in\t-\t1\t5',
        "Range\t12in\t9.2in\t4in\n20 cm\t7 (A)\t6 (B)\t5\n40 cm\t5 (B)\t4 (C)\t1\n60 cm\t2 (C)\t1\t—",
    ],
)
def test_a_gun_chart_is_read_in_each_of_its_layouts(text):
    chart = read_gun_chart(text)
    assert (chart.ranges, chart.armour, chart.unit) == (["20", "40", "60"], ["A", "B", "C"], "cm")
    assert chart.classes == ["12in | 7 (A) | 5 (B) | 2 (C)", "9.2in | 6 (B) | 4 (C) | 1", "4in | 5 | 1"]


def test_a_gun_chart_tells_its_unit_and_the_order_of_its_armour():
    chart = read_gun_chart("\t5,000 yds\t10,000 yds\nlong\t8 (Krupp)\t5 (Harvey)")
    assert (chart.ranges, chart.armour, chart.unit) == (["5000", "10000"], ["Krupp", "Harvey"], "yards")


@pytest.mark.parametrize("classes", ["A B C D", "4 3 2 1", "BB BC CA AL"])
def test_armour_that_only_a_light_gun_pierces_is_the_thinnest(classes):
    text = "Gun\t10\t20\t30\n15in\t8 ({})\t6 ({})\t4 ({})\n6in\t6 ({})\t3\t-".format(*classes.split())
    assert read_gun_chart(text).armour == classes.split()


@pytest.mark.parametrize("mark", ["-", "–", "/", " to "])
def test_odds_are_read_however_the_book_parts_their_numbers(mark):
    odds = ["1:3", "1:2", "1:1", "3:2", "2:1", "3:1+"]
    text = "\t".join(["d6", *odds]).replace(":", mark) + "\n1-3\t-\t-\t½\t1\t1\t2\n4-6\t-\t½\t1\t2\t3\t4"
    table = read_pasted(text, context_of("ww1", [], {}, "attack : target DF", "gun_odds")).table
    assert (table["columns"], table["rows"][1]) == (odds, ["4-6", "none", "½", "1", "2", "3", "4"])


@pytest.mark.parametrize("text", ["", "Gun\t20\t40", "Gun\t20\t40\n12in\tlots\t2", "20 40\n12in 7 5 2"])
def test_what_is_no_gun_chart_is_refused(text):
    with pytest.raises(BadInput):
        read_gun_chart(text)


def test_a_critical_hit_is_one_of_the_tables_own_weapon():
    assert context_of("ww1", [], {}, table="gun_hull").wording.strict("Critical hit") == "roll gun_critical"


@pytest.mark.parametrize(
    "text",
    [
        "1: No damage\n2: 2 hull boxes and\n1 turret\n3-6: Sinks",
        "1. Dud\n2. 2 hull\nboxes\nturret\n3-6. Sinks",
        "1 - Dud\n2 - 2 hull, 1 turret\n3-6 - Sinks",
        "1 = Dud\n2 = 2 hull, 1 turret of the ship\n3 - 6 = Sinks",
        "Roll Result\n1 Miss\n2 Lose 2 hull boxes. Turret destroyed.\n3-6 Sinks",
        'Roll,Result\n1,Dud\n2,"2 hull, 1 turret"\n3-6,Sinks',
        "d6;Result\n1;Dud\n2;2 hull, 1 turret\n3-6;Sinks",
    ],
)
def test_a_list_of_results_is_read_as_a_page_or_a_text_file_has_it(text):
    assert paste(text).table == {"dice": "d6", "rows": [["1", "none"], ["2", "hull 2, main 1"], ["3-6", "sunk"]]}


@pytest.mark.parametrize("around", ["{}", "Torpedo damage\n\n{}", "sep=,\n{}", "```csv\n{}\n```"])
def test_a_csv_file_may_have_a_title_or_a_wrapping_and_a_cell_of_two_lines(around):
    table = paste(around.format('d6,Result\n1-3,"2 hull boxes\n1 turret"\n4-6,Sinks')).table
    assert table == {"dice": "d6", "rows": [["1-3", "hull 2, main 1"], ["4-6", "sunk"]]}
    chart = read_gun_chart(around.format("Gun,to 20 cm,to 40 cm\n12in,7 (A),5 (B)"))
    assert (chart.ranges, chart.classes) == (["20", "40"], ["12in | 7 (A) | 5 (B)"])


def test_markup_that_cannot_be_read_gives_way_to_the_text():
    assert paste("1-3\tDud\n4-6\tSinks", html="<![ <table>").table["rows"] == [["1-3", "none"], ["4-6", "sunk"]]


@pytest.mark.parametrize("text", ["Gun\t20\t40\nHeavy guns\t\t", "2\t2\nHeavy guns\t"])
def test_a_chart_with_no_gun_in_it_is_refused(text):
    with pytest.raises(BadInput, match="No chart was found"):
        read_gun_chart(text)


@pytest.mark.parametrize(
    "text",
    [
        'd6, DD, BB\n1-2, 1 hull box, Dud\n3-5, "2 hull, fire", 1 hull box\n6, Sinks, 2 hull',
        "Torpedo damage\nd6; DD; BB\n1,2; 1 hull box; Dud\n3-5; 2 hull, fire; 1 hull box\n6; Sinks; 2 hull",
        'd6, 1-2, 3-5, 6\nDD, 1 hull box, "2 hull, fire", Sinks\nBB, Dud, 1 hull box, 2 hull',
        "DD\tBB\tRoll\n1 hull box\tDud\t1-2\n2 hull, fire\t1 hull box\t3-5\nSinks\t2 hull\t6",
        "Damage\nDD\td6\tBB\n1 hull box\t1-2\tDud\n2 hull, fire\t3-5\t1 hull box\nSinks\t6\t2 hull",
        'DD, BB, d6\n1 hull box, Dud, 1-2\n"2 hull, fire", 1 hull box, 3-5\nSinks, 2 hull, 6',
    ],
)
def test_commas_may_have_spaces_and_the_rolls_may_be_in_any_column(text):
    usual = paste("d6\tDD\tBB\n1-2\t1 hull box\tDud\n3-5\t2 hull, fire\t1 hull box\n6\tSinks\t2 hull")
    read = paste(text)
    assert (read.table, read.questions) == (usual.table, [])
    assert sorted(read.table["rows"][1]) == ["3-5", "hull 1", "hull 2, fire"]


def test_commas_part_the_cells_with_no_headings_but_not_where_they_part_rolls_or_effects():
    rows = [["1-2", "hull 1"], ["3-4", "hull 2"], ["5-6", "sunk"]]
    assert paste("1-2, 1 hull\n3-4, 2 hull\n5-6, sunk").table["rows"] == rows
    assert paste("1, 2 1 hull\n3, 4 2 hull\n5, 6 sunk").table["rows"] == rows
    assert paste("1-3 1 hull, fire\n4-6 2 hull, fire").table["rows"] == [
        ["1-3", "hull 1, fire"],
        ["4-6", "hull 2, fire"],
    ]


def test_a_gun_chart_may_have_a_space_after_each_comma():
    chart = "Gun,to 20 cm,to 40 cm\n12 in,7 (A),5 (B)\n4 in,5,1"
    assert read_gun_chart(chart.replace(",", ", "), "") == read_gun_chart(chart, "")
