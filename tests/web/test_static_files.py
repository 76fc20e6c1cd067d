"""A phone's first load of the app, and its later ones."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tinfish.web import static_files


def script_of(client):
    return re.search(r'type="module" src="(.*?)"', client.get("/").text)[1]


def test_files_are_compressed_and_kept_until_any_of_them_changes(client, tmp_path, monkeypatch):
    copy = shutil.copytree(static_files.STATIC, tmp_path / "static")
    monkeypatch.setattr(static_files, "STATIC", copy)
    script = script_of(client)
    headers = client.get(script).headers
    assert (headers["content-encoding"], headers["cache-control"]) == ("gzip", "max-age=31536000, immutable")
    assert script_of(client) == script
    (copy / "js" / "dom.js").write_text("// another release")
    assert script_of(client) != script
    for path in ("/", script, "/static/js/main.js", "/api/session", script_of(client) + "x"):
        assert client.get(path).headers["cache-control"] == "no-cache"


def test_a_link_that_does_not_work_still_gets_the_page_that_says_so(client):
    game = client.post("/api/games", json={"scenario": "ww1-teaching", "table": True}).json()["id"]
    key = client.get(f"/api/games/{game}/links").json()["links"][0]["key"]
    assert client.delete(f"/api/games/{game}").is_success
    for each in (key, "nonsense"):
        answer = client.get("/", params={"key": each})
        assert answer.status_code == 200 and "table.js" not in answer.text


@pytest.mark.server_only("the pocket edition has no links")
@pytest.mark.parametrize("table", [True, False])
def test_a_link_names_at_once_every_file_that_its_screen_needs_and_no_other(page, table):
    game = page.request.post("/api/games", data={"scenario": "ww1-teaching", "table": table}).json()["id"]
    key = page.request.get(f"/api/games/{game}/links").json()["links"][0]["key"]
    asked = set()
    page.on("request", lambda request: asked.update(re.findall(r"/static/\S+\.(?:js|css)", request.url)))
    named = set(re.findall(r"/static/\S+\.(?:js|css)", page.goto(f"/?key={key}").text()))
    expect(page.locator(".game-header")).to_be_visible()
    assert asked == named
    assert ("/static/js/chart/chart.js" in asked) != table


@pytest.mark.server_only("a network to lose")
@pytest.mark.parametrize("name", ["js/dom.js", "css/chart.css"])
def test_a_phone_that_loses_a_file_loads_the_page_again_by_itself(page, name):
    key = page.request.get("/api/links").json()["links"][0]["key"]
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    page.route(f"**/{name}", lambda route: route.continue_() if len(loads) > 1 else route.abort("connectionreset"))
    page.goto(f"/?key={key}", wait_until="commit")
    expect(page.locator(".masthead")).to_have_css("display", "flex")
    expect(page.get_by_role("heading", name="Quick attack")).to_be_visible()
    assert len(loads) == 2
