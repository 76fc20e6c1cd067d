"""What differs in the pocket edition once it is running. All of it is offline, and under a sub-path."""

import io
import json
import re
from pathlib import Path

import httpx
import openpyxl
import pypdfium2
import pytest
from playthroughs import runner

from tinfish import new_game, open_game

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.pocket_only
PROMISES = Path(__file__).parents[1] / "promises"
FILL_STORAGE = """() => {
  const { put } = IDBObjectStore.prototype;
  globalThis.makeRoom = () => void (IDBObjectStore.prototype.put = put);
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""

# Each write finds that the file's stamp is no longer the one that was read.
ALWAYS_OVERTAKEN = """() => {
  const { get } = IDBObjectStore.prototype;
  globalThis.giveWay = () => void (IDBObjectStore.prototype.get = get);
  IDBObjectStore.prototype.get = function (key) { return get.call(this, this.name === "stamps" ? "" : key); };
}"""


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button):
    with page.expect_download(timeout=120_000) as download:
        button.click()
    return download.value.path().read_bytes()


def type_line(page, line):
    page.get_by_label("Entry", exact=True).fill(line)
    page.keyboard.press("Enter")


def enter(page, line):
    type_line(page, line)
    expect(page.get_by_label("Entry", exact=True)).to_have_value("")


def stored_lines(server):
    assert [path.name for path in (server.folder / "games").iterdir()] == ["friday.tinfish"]
    with open_game(server.folder / "games" / "friday.tinfish") as game:
        return [entry.line for entry in game.log() if entry.number]


@pytest.fixture
def table(page, server):
    """A table game that a computer began, open in the browser."""
    (server.folder / "games").mkdir(parents=True, exist_ok=True)
    new_game("ww1-teaching", server.folder / "games" / "friday.tinfish", table=True, seed=1).close()
    page.goto("/#/game/friday")
    enter(page, "note first")
    return page


@pytest.mark.parametrize("stored", [runner.HERE, PROMISES / "1.0-in-use"], ids=lambda folder: folder.name)
def test_the_stored_playthroughs_give_the_same_logs(warm_pocket, stored):
    paths = [Path(runner.__file__), *stored.glob("*.txt"), *stored.glob("*.toml")]
    texts = json.dumps({path.name: path.read_text("utf-8") for path in paths})
    found = warm_pocket.python(f"""
import json, pathlib, runpy, tempfile
folder = pathlib.Path(tempfile.mkdtemp())
for name, text in json.loads({texts!r}).items():
    (folder / name).write_text(text, "utf-8")
differences = runpy.run_path(str(folder / "runner.py"))["differences"]
json.dumps({{path.name: differences(path) for path in folder.glob("*.txt")}})
""")
    assert json.loads(found) == {path.name: "" for path in stored.glob("*.txt")}


def test_a_kit_prints_as_it_does_on_a_computer(page, server):
    def pictures(pdf):
        return [each.render(scale=0.5).to_pil().tobytes() for each in pypdfium2.PdfDocument(pdf)]

    page.goto("/#/print")
    page.get_by_label("A4").check()
    card = downloaded(page, page.get_by_role("region", name="Reference card").get_by_role("button"))
    assert len(pictures(card)) == 1
    kit = page.evaluate("""async () => {
      const { pocket } = await import(document.querySelector("link[rel=icon]").href.replace("icon.svg", "js/api.js"));
      return (await (await pocket.fetch("/api/print/scenario/lyme-bay", { method: "GET" })).bytes()).toHex();
    }""")
    served = httpx.get(f"{server.url}/api/print/scenario/lyme-bay", trust_env=False, timeout=60)
    assert pictures(bytes.fromhex(kit)) == pictures(served.content)


def test_a_workbook_goes_in_and_out(page):
    page.goto("/#/ships")
    page.locator("input[type=file]").set_input_files(PROMISES / "1.0" / "exported-ships.xlsx")
    first = openpyxl.load_workbook(PROMISES / "1.0" / "exported-ships.xlsx").active["A2"].value
    expect(page.locator("main")).to_contain_text(first)
    exported = downloaded(page, page.get_by_role("button", name="Export xlsx"))
    assert openpyxl.load_workbook(io.BytesIO(exported)).active["A2"].value == first


def test_inviting_and_the_admiral_say_why_not(table):
    press(table, "Invite")
    expect(table.get_by_role("dialog")).to_contain_text("only through Tinfish on a computer")
    table.goto("/#/bench/simulate")
    expect(table.locator(".engine-notice")).to_contain_text(re.compile("not run in a browser.*plays as the captain"))


def test_an_entry_that_cannot_be_stored_is_refused_and_can_be_made_again(table, server):
    worker = server.storage.worker
    worker.evaluate(FILL_STORAGE)
    try:
        type_line(table, "note second")
        expect(table.get_by_text("This device has no room left")).to_be_visible()
    finally:
        worker.evaluate("makeRoom()")
    expect(table.locator(".log")).not_to_contain_text("second")
    assert stored_lines(server) == ["note first"]
    enter(table, "note second")
    assert stored_lines(server) == ["note first", "note second"]


def test_an_entry_that_loses_every_race_with_another_tab_says_so_and_can_be_made_again(table, server):
    worker = server.storage.worker
    worker.evaluate(ALWAYS_OVERTAKEN)
    try:
        type_line(table, "note second")
        expect(table.get_by_text("Another Tinfish tab kept saving")).to_be_visible()
    finally:
        worker.evaluate("giveWay()")
    enter(table, "note second")
    assert stored_lines(server) == ["note first", "note second"]


def test_a_tab_that_missed_anothers_entry_does_not_write_over_it(table, server, tmp_path):
    (tmp_path / "other.tinfish").write_bytes(server.storage.read()["games/friday.tinfish"])
    with open_game(tmp_path / "other.tinfish") as game:
        game.enter("note unheard")
    server.storage.write({"games/friday.tinfish": (tmp_path / "other.tinfish").read_bytes()}, announced=False)
    enter(table, "otter torpedo old 10cm x1 9")
    expect(table.locator(".log")).to_contain_text("unheard")
    assert stored_lines(server) == ["note first", "note unheard", "otter torpedo old 10cm x1 9"]


def test_two_tabs_with_a_python_each_share_a_game(table, server):
    other = server.storage.context.new_page()
    other.goto(table.url)
    expect(other.locator(".log")).to_contain_text("first", timeout=120_000)
    enter(other, "note second")
    expect(table.locator(".log")).to_contain_text("second")
    enter(table, "note third")
    expect(other.locator(".log")).to_contain_text("third")
    expect(other.locator(".signals")).not_to_contain_text("another window")
    assert stored_lines(server) == ["note first", "note second", "note third"]
    expect(other.get_by_role("alert").first).to_contain_text("A private window loses them when it closes")

    table.goto("/#/")
    press(table, "Put away")
    press(table, "Put it away")
    expect(other.locator(".signals")).to_contain_text("put away")
    assert [*server.storage.read()] == ["games/put-away/friday.tinfish"]


def test_a_backup_brings_everything_back(table, server, tmp_path):
    table.goto("/#/")
    (tmp_path / "all.zip").write_bytes(downloaded(table, table.get_by_role("button", name="Save a backup")))
    server.storage.write(dict.fromkeys(server.storage.read()))
    table.reload()
    expect(table.get_by_text("Games are saved as you play")).to_be_visible()
    table.locator("input[accept='.zip']").set_input_files(tmp_path / "all.zip")
    expect(table.get_by_role("dialog")).to_contain_text("Added: 1 file")
    expect(table.locator(".saved")).to_contain_text("First torpedoes")
    assert stored_lines(server) == ["note first"]
