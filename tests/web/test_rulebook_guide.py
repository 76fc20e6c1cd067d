"""Two owners enter their books through the guide, in a real browser, and get the books' worked results.

Every figure is invented. What is pasted is worded as the book has it.
"""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def sheet(text):
    """As a spreadsheet copies it."""
    return "\n".join("\t".join(cell.strip() for cell in line.split("|")) for line in text.strip().splitlines())


MINIATURES = sheet("""
    Ship  | Side | Type | DF | Armour | Gun   | Armament  | Hull          | Tubes
    Alder | Red  | BB   | 12 | B      | 12in  | 16/12/8/4 | 21/19/17/11/5 | 4
    Birch | Blue | CA   | 6  | C      | 9.2in | 6/4/2     | 23/21/18/12   | 2
    Cress | Blue | DD   | 1  | -      | 4in   | 1         | 32/16         | 4""")
GUNS = sheet("""
    Gun   | to 20 cm | to 40 cm | to 60 cm
    12in  | 7 (A)    | 5 (B)    | 2 (C)
    9.2in | 6 (B)    | 4 (C)    | 1
    4in   | 5        | 1        |""")
ODDS = sheet("""
    d6  | 1:2 | 1:1 | 3:2 | 2:1 | 3:1
    1,2 | -   | -   | ½   | ½   | 1
    3,4 | -   | ½   | ½   | 1   | 1½
    5,6 | ½   | 1   | 1½  | 2   | 2½""")
MINES = sheet("""
    d6  | DF 1-2     | DF 3-8                    | DF 9+
    1-2 | 1 hull box | Half a hull box           | Dud
    3-5 | Ship sinks | 2 hull boxes and 1 turret | 1 hull box
    6+  | Ship sinks | Ship sinks                | 1½ hull boxes, dead in the water""")
BOARD_GAME = sheet("""
    Ship    | Navy    | Type     | Guns    | Torpedo | Hull | Armour | Speed  | VP
    Elm     | Germany | CA       | 0-6-1-2 | 2       | 5    | light  | 3+     | 38
    Fir     | Germany | AO       | 0-0-0-1 | 0       | 3    | none   | 1 slow | 9
    Gorse 1 | Norway  | Fairmile |         |         |      |        |        | 2
    Gorse 2 | Norway  | Fairmile |         |         |      |        |        | 2""")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def step(page, title):
    page.get_by_role("navigation", name="Steps").get_by_role("button", name=re.compile(rf"^\d ?{title}$")).click()


def part(page, name):
    return page.get_by_role("region", name=name, exact=True)


def begin(page, rules, ships):
    page.goto("/")
    expect(page.locator(".hero")).to_be_visible()  # whose styles stay for the pages that follow
    page.goto(f"/#/rules/{rules}")
    page.locator(".guide-offer").get_by_role("link", name="Enter your rulebook").click()
    page.get_by_label("Your ships").fill(ships)
    press(page, "Use these ships")
    expect(part(page, "My ships")).to_contain_text(f"{ships.count(chr(10))} ships")


def paste(page, where, button, text):
    press(part(page, where), button)
    page.get_by_label("The table").fill(text)
    expect(part(page, "As Tinfish reads it").get_by_role("table")).to_be_visible()
    press(page, "Use this table")
    expect(page.get_by_role("dialog")).to_have_count(0)


def enter_steps(page, sentence):
    press(page, "Start from nothing")
    page.get_by_label("Step 1", exact=True).fill(sentence)
    page.keyboard.press("Tab")


def add_modifier(page, roll, name, fact, wanted):
    part(page, roll).get_by_role("textbox", name="Name of a new modifier").fill(name)
    page.keyboard.press("Enter")
    modifier = page.get_by_role("group", name=f"Modifier {name}")
    modifier.get_by_role("combobox", name="A condition for").select_option(fact)
    press(modifier, "Add this condition")
    page.keyboard.type(wanted)


def attack(page, shooter, target, distance):
    """The test attack, once it has caught up with the form."""
    expect(page.locator(".action-bar .status")).to_contain_text("no faults")
    trial = page.get_by_role("complementary", name="Test attack")
    expect(trial.locator("[inert]")).to_have_count(0)
    trial.get_by_role("combobox", name="Shooter", exact=True).select_option(shooter)
    trial.get_by_role("combobox", name="Target", exact=True).select_option(target)
    trial.get_by_role("textbox", name="Range").fill(distance)
    return trial


def roll(trial, *faces):
    expect(trial.locator(".stale")).to_have_count(0)
    for count, face in enumerate(faces):
        expect(trial.locator(".rolling")).to_contain_text(" · ".join(map(str, faces[:count])))
        press(trial.locator(".pad"), str(face))
    expect(trial.locator(".settled")).to_be_visible()
    return trial.locator(".rolling")


def play_at_a_table(page):
    page.get_by_label("Name to save as").fill("My book")
    press(page, "Save and start a game")
    expect(part(page, "Side 2")).to_contain_text("2 ships ticked")
    press(page, "Play")
    expect(page.get_by_label("House rules")).to_have_value("My book")
    expect(page.get_by_label("On a real table")).to_be_checked()
    page.get_by_label("Tinfish rolls").check()
    press(page, "Start the game")

    def enter(line):
        page.get_by_label("Entry", exact=True).fill(line)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Entry", exact=True)).to_have_value("")

    return enter


def log_of(page, ship):
    return page.get_by_role("article", name=ship)


def test_a_miniatures_book(page):
    begin(page, "ww1", MINIATURES)
    expect(page.locator(".warnings")).to_contain_text("Your Alder has 5 hull boxes")

    step(page, "The turn")
    enter_steps(
        page,
        "the side that lost the initiative moves in full, then the other; torpedoes; gunnery, simultaneous; repairs.",
    )

    step(page, "Guns")
    paste(page, "Guns and armour", "Paste your chart…", GUNS)
    expect(page.get_by_label("Armour classes")).to_have_value("A, B, C")
    heading, cell = (page.get_by_label(each, exact=True).bounding_box() for each in ("Range 3", "Gun 1, range 3"))
    assert abs(heading["x"] - cell["x"]) < cell["width"] / 2
    expect(page.locator(".trial .stick .bands")).to_have_css("display", "flex")
    page.get_by_label("Only my book's").check()
    add_modifier(page, "Gunnery modifiers", "second-ship", "fired_at", "1+")
    add_modifier(page, "Gunnery modifiers", "burning", "shooter_fires", "1+")

    step(page, "Gun damage")
    page.get_by_label("An odds table").check()
    paste(page, "The odds table", "Paste a table…", ODDS)
    page.reload()  # nothing is lost
    expect(roll(attack(page, "Alder", "Birch", "30"), 5, 3, 1)).to_contain_text(re.compile("2:1.*AF 4.*23 knots"))
    expect(roll(attack(page, "Birch", "Alder", "30"), 4, 6)).to_contain_text(re.compile("not pierced.*1:2.*AF 16"))

    step(page, "Torpedoes")
    page.get_by_label("Only my book's").check()
    paste(page, "Mine and torpedo damage", "Paste your table…", MINES)
    expect(attack(page, "Cress", "Birch", "10").locator(".headline")).to_contain_text(
        "30% for at least one hit, 5% to sink"
    )

    step(page, "Finish")
    expect(part(page, "Stand-ins still in use")).to_contain_text("Arcs of fire")
    expect(part(page, "Stand-ins still in use").get_by_role("list")).not_to_contain_text(
        re.compile("table|modifiers|formula|steps")
    )
    expect(page.locator(".warnings")).to_be_empty()

    enter = play_at_a_table(page)
    enter("alder guns birch 30cm 5 3 1")
    expect(page.locator("main")).to_contain_text(re.compile(r"hull 3½/4, main 2/3 \(AF 4\).*23 knots"))
    enter("birch guns alder 30cm 4 6")
    expect(page.locator("main")).to_contain_text("Attack factor 6 bears on a ship with DF 12")
    expect(page.locator("main")).to_contain_text("main 3½/4 (AF 16)")
    enter("cress guns alder 15cm 5")
    expect(page.locator("main")).to_contain_text(re.compile(r"second-ship \+1.*rolled 5: miss"))
    enter("turn")
    enter("cress torpedo alder 10cm 2 6")
    expect(page.locator("main")).to_contain_text(re.compile(r"hull 3½/5.*stopped"))
    enter("turn 1")
    expect(log_of(page, "Alder")).to_contain_text("Speed19 (was 21)")

    # Next week the same ships and the same book are offered.
    page.goto("/#/")
    page.get_by_role("link", name="Your own ships").click()
    expect(part(page, "Side 2")).to_contain_text("2 ships ticked")
    page.get_by_label("Title").fill("The return match")
    press(page, "Play")
    expect(page.get_by_label("House rules")).to_have_value("My book")


def test_a_board_games_book_on_a_tablet(new_page):
    page = new_page(width=800, height=1100)
    begin(page, "mtb", BOARD_GAME)
    expect(page.locator(".warnings")).to_contain_text("Fairmile")

    step(page, "Boats and navies")
    page.get_by_label("Name of a new class").fill("Fairmile")
    press(page, "Add a class")
    for heading, figure in {"Hull": "3", "Torpedo": "1", "Tertiary": "1", "Speed": "4"}.items():
        page.get_by_label(f"Fairmile: {heading}").fill(figure)
    page.get_by_label("Name of a new navy").fill("Norway")
    press(page, "Add a navy")
    page.get_by_role("checkbox", name="Fairmile").check()
    page.get_by_label("Fairmile: at most").fill("6")

    step(page, "The round")
    enter_steps(
        page,
        "winner moves Speed 3+ and up; guns; torpedoes; loser moves Speed 3+ and up; "
        "winner moves all; guns; torpedoes; loser moves all.",
    )
    expect(page.locator(".warnings")).to_contain_text("no repairs")
    press(page, "Add: Repairs")
    page.get_by_label("The column with each ship's points").fill("VP")
    page.get_by_label("Per cent of her points for damage").fill("0")

    step(page, "Guns")
    add_modifier(page, "Gunnery modifiers", "stopped", "speed", "0")
    expect(roll(attack(page, "Gorse 1", "Elm", "1"), 5)).to_contain_text("rolled 5: miss")

    step(page, "Torpedoes")
    page.get_by_label("Only my book's").check()
    add_modifier(page, "Torpedo modifiers", "norwegian", "shooter navy", "Norway")
    damage = part(page, "Torpedo damage")
    press(damage, "Fill in a blank form")
    for _ in range(8):
        press(damage, "Remove row 1")
    rows = [("2-6", "1 hull"), ("7-9", "2 hull and 1 secondary (if none, 1 more hull)"), ("10-12", "Sunk")]
    for number, (rolls, result) in enumerate(rows, 1):
        damage.get_by_label(f"Row {number}, roll").fill(rolls)
        damage.get_by_label(f"Row {number}, column 1").fill(result)
    trial = attack(page, "Gorse 1", "Fir", "1")
    expect(trial.locator(".headline")).to_contain_text("33.3% for at least one hit, 19.4% to sink")
    expect(roll(trial, 5, 8)).to_contain_text("Fir is sunk")
    assert page.evaluate("document.documentElement.scrollWidth") <= 800

    step(page, "Finish")
    expect(page.locator(".warnings")).to_be_empty()
    enter = play_at_a_table(page)
    enter("gorse 1 torpedo fir 1hex 5 4 4")
    enter("gorse 2 torpedo elm 1hex 6 3 4")
    expect(page.locator("main")).to_contain_text(re.compile("hull 3/5.*secondary 5/6"))
    expect(page.locator("main")).to_contain_text(re.compile(r"Norway\s*9"))
    enter("next impulse")
    enter("gorse 1 guns elm 1hex 5")
    expect(page.locator("main")).to_contain_text("rolled 5: miss")
    enter("undo")
    enter("elm takes stopped")
    enter("gorse 1 guns elm 1hex 5")
    expect(page.locator("main")).to_contain_text(re.compile(r"stopped \+1.*rolled 5: HIT"))


def test_an_owner_who_mistypes_and_changes_her_mind_loses_nothing(new_page, server):
    page = new_page(width=380, height=760)
    page.goto("/#/rules/enter/ww1/guns")
    press(page, "Fill in a blank form")
    for label, typed in {"Range 1": "15", "Gun 1, name": "6in", "Gun 1, range 1": "seven"}.items():
        page.get_by_label(label, exact=True).fill(typed)
    step(page, "Torpedoes")
    press(page, "Save")
    expect(part(page, "Guns and armour")).to_contain_text("'seven' is not the number")
    page.get_by_label("Gun 1, range 1").fill("7")

    step(page, "Gun damage")
    page.get_by_label("An odds table").check()
    page.get_by_label("Weight of fire").check()
    expect(page.locator(".action-bar .status")).to_contain_text("2 changes, no faults")

    step(page, "Torpedoes")
    press(part(page, "Mine and torpedo damage"), "Fill in a blank form")
    copied = {
        "text/plain": "\tDD\tOthers\r\n1-4\t2 boilers\t\r\n5+\tSinks\t1 boiler\r\n",
        "text/html": "<table><tr><td><td>DD<td>Others<tr><td>1-4<td colspan=2>2 boilers<tr><td>5+<td>Sinks<td>1 boiler",
    }
    part(page, "Mine and torpedo damage").get_by_label("Row 1, roll").evaluate(
        """(cell, copied) => {
            const clipboardData = new DataTransfer();
            for (const [type, data] of Object.entries(copied)) clipboardData.setData(type, data);
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        copied,
    )
    page.get_by_label("What does “boilers” mean").fill("speed")
    page.get_by_label("Which are they?").select_option("d6")
    expect(part(page, "As Tinfish reads it").locator("tbody")).to_have_text("1-4speed 2speed 25+sunkspeed 1")
    press(page, "Use this table")
    page.get_by_label("Row 2, column 2").fill("3 boilers")
    expect(page.locator(".reading:not(:empty)")).to_have_text(["speed 3"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 380

    step(page, "Finish")
    page.get_by_role("link", name="See every rule").click()
    expect(page.locator(".action-bar .status")).to_contain_text("3 changes, no faults")
    press(page, "Save")
    expect(page.get_by_role("button", name="Edit")).to_be_visible()
    assert '["5+", "sunk", "speed 3"]' in (server.folder / "rules" / "House rules.toml").read_text()


def test_one_games_guide_does_not_warn_of_the_others_ships(page):
    begin(page, "ww1", MINIATURES)
    expect(page.locator(".warnings")).to_contain_text("Alder")
    begin(page, "mtb", BOARD_GAME)
    expect(page.locator(".warnings")).to_contain_text("Fairmile")
    expect(page.locator(".warnings")).not_to_contain_text("Alder")
