"""A scenario as Set up opens it: again after saving, or with a change from the bench."""

import pytest

from tinfish.library.scenario_reader import load_scenario, scenario_files

CRUISERS, DESTROYERS = {"like": "light-cruiser", "count": 5}, {"like": "destroyer", "count": 2}


def saved(client, blue, red, aim=(), **more):
    sides = [
        {"name": "Blue", "groups": [{"name": "Van", "ships": blue}], "objectives": [{"goal": "sink", "ships": aim}]},
        {"name": "Red", "groups": [{"name": "Rear", "ships": red}]},
    ]
    scenario = {"rules": "ww1", "title": "Mine", "sides": sides, **more}
    assert client.post("/api/setup/save", json={"scenario": scenario}).status_code == 200
    return client.get("/api/setup/scenario", params={"id": "Mine"}).json()


def ships(draft):
    return [side["groups"][0]["ships"] for side in draft["sides"]]


def changed(client, *changes):
    return client.post("/api/setup/changed", json={"id": "Mine", "changes": changes})


@pytest.mark.parametrize("fog", ["no", "yes"])
def test_copies_come_back_as_they_were_counted(client, fog):
    blue, red = [CRUISERS, "Lion", DESTROYERS], [DESTROYERS]
    assert ships(saved(client, blue, red, conditions={"fog_of_war": fog})) == [blue, red]


def test_copies_of_a_named_ship_keep_her_figures(client):
    [steamers], _ = ships(saved(client, [{"name": "Steamer", "like": "merchant", "knots": 7, "count": 3}], ["Lion"]))
    assert (steamers["name"], steamers["knots"], steamers["count"]) == ("Steamer", 7, 3)


@pytest.mark.parametrize("naming", [{"aim": ["Destroyer 2"]}, {"carried": {"Destroyer 2": {"hull": 1}}}])
def test_copies_keep_their_numbers_if_one_is_named(client, naming):
    blue, red = ships(saved(client, [CRUISERS], [DESTROYERS], **naming))
    assert (blue, [ship["name"] for ship in red]) == ([CRUISERS], ["Destroyer 1", "Destroyer 2"])


def test_numbers_that_are_ships_own_names_are_kept(client):
    boats = [{"name": name, "like": "destroyer"} for name in ("V 71", "V 73", "Van 1", "Van 2")]
    blue, red = ships(saved(client, boats, [CRUISERS]))
    assert ([ship["name"] for ship in blue], red) == (["V 71", "V 73", "Van 1", "Van 2"], [CRUISERS])


@pytest.mark.parametrize("name", scenario_files())
def test_opening_and_saving_renames_no_ship(client, tmp_path, name):
    def names(scenario):
        return [[ship.name for ship in force.ships] for side in scenario.sides for force in side.groups]

    draft = client.get("/api/setup/scenario", params={"id": name}).json()
    (tmp_path / "again.toml").write_bytes(client.post("/api/setup/download", json={"scenario": draft}).content)
    assert names(load_scenario(tmp_path / "again.toml")) == names(load_scenario(name))


def test_changes_from_the_bench_are_made_but_not_saved(client):
    before = saved(client, [CRUISERS], [DESTROYERS])
    answer = changed(client, ["Van", "3"], ["Rear", "7"], ["Red.points", "9"]).json()
    assert ships(answer["scenario"]) == [[CRUISERS | {"count": 3}], [DESTROYERS | {"count": 7}]]
    assert answer["scenario"]["sides"][1]["objectives"] == [{"goal": "sink", "points": 9}]
    assert answer["described"][0] == "Ships in Van: 3 in place of 5"
    assert client.get("/api/setup/scenario", params={"id": "Mine"}).json() == before


@pytest.mark.parametrize(("change", "says"), [(["ww1.d10", "0-9"], "house rule"), (["Gone", "2"], "not a setting")])
def test_a_change_that_is_not_the_scenarios_is_an_error(client, change, says):
    saved(client, [CRUISERS], [DESTROYERS])
    assert says in changed(client, change).json()["errors"][0]["message"]
