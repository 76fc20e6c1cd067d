"""A log's events told briefly: a line for each attack, with the events that are its working.

Only the kinds and facts of events are read, and none is needed that release 1.0 did not store. A line that sums up
cites no rule and claims no source: those stay on the events of its working.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tinfish.core.events import Event
from tinfish.core.lists import listed
from tinfish.core.numbers import counted

UNSEEN = "an unseen ship"
_SHOTS = ("hit", "miss")
_FATES = ("damage", "sunk")
_HARM = ("table", "fallback", "armour", "unharmed", *_FATES)
_ATTACKS = ("launch", "fire", "step", *_SHOTS)
_STALKING = ("raid", "contact", "surprise")
_SIGHTINGS = {"sighted": "sighted", "lost": "lost from sight"}
_BACKGROUND = ("turn", "phase", "initiative", "roster", "warning", "overruled", "admiral", "skipped", "steamed")
_MOST_NAMES = 3


@dataclass(frozen=True)
class Passage:
    """One line of the story. `kind` is `sunk`, `hit` or `miss` for an attack, and otherwise its first event's."""

    kind: str
    text: str
    events: tuple[Event, ...]

    @property
    def sums_up(self) -> bool:
        """False if it is one event in its own words, with no more working to show."""
        return [self.text] != [event.text for event in self.events]


def story(events: Iterable[Event], ships: Sequence[str]) -> list[Passage]:
    """Every event, in order, each in one passage. `ships` has the name of each ship by her number."""
    runs: list[list[Event]] = []
    for event in events:
        if runs and _continues(runs[-1], event):
            runs[-1].append(event)
        else:
            runs.append([event])
    return [_told(run, ships) for run in runs]


def outline(events: Iterable[Event], ships: Sequence[str]) -> list[dict[str, object]]:
    """The story for JSON that has the events beside it: each passage takes the next `length` of them."""
    return [{"kind": each.kind, "text": each.text, "length": len(each.events)} for each in story(events, ships)]


def headline(events: Iterable[Event], ships: Sequence[str]) -> str:
    """One entry in a line: its one attack or move, or else what its attacks or moves came to."""
    passages = story(events, ships)
    kinds = [event.kind for each in passages for event in each.events]
    if "steamed" in kinds or kinds.count("turn") > 1:
        return _steaming(passages, kinds.count("turn"), ships)
    if action := _action(passages, ships):
        return action
    moves = [each for each in passages if each.kind == "move"]
    if len(moves) > 1:
        return f"{len(moves)} moves."  # a group may have made two
    telling = moves or [each for each in passages if each.kind not in _BACKGROUND]
    if telling:
        return telling[0].text
    return passages[-1].text if passages else ""


def _steaming(passages: Sequence[Passage], turns: int, ships: Sequence[str]) -> str:
    """Whole turns that went by with no decision, and what they led to."""
    time = f"{counted(turns, 'turn')} of steaming on." if turns else "Steaming on."
    return f"{time} {_action(passages, ships)}".strip()


def _action(passages: Sequence[Passage], ships: Sequence[str]) -> str:
    """The attacks, or else the first sighting. Empty if there was neither."""
    attacks = [each for each in passages if each.events[0].kind in _ATTACKS]
    if len(attacks) == 1:
        return attacks[0].text
    if attacks:
        working = [event for each in attacks for event in each.events]
        return " ".join([f"{counted(len(attacks), 'attack')}: {_hits(working, 'hit')}.", *_fates(working, ships)])
    return next((each.text for each in passages if each.kind == "sighted"), "")


def holding(names: Sequence[str]) -> str:
    """Of enemies in sight who have neither turned nor changed speed."""
    if len(names) == 1:
        return f"{names[0]} holds her course."
    return f"{listed(names) if len(names) <= _MOST_NAMES else f'{len(names)} enemy ships'} hold their course."


def _continues(run: Sequence[Event], event: Event) -> bool:
    first, last = run[0], run[-1]
    if first.kind == "correction":
        # It repeats only the lines that differ, which do not add up to an attack.
        return event.kind in (*_ATTACKS, *_HARM, *_STALKING)
    if event.kind in _SIGHTINGS:  # only a side's own, since the umpire's are by both sides
        return first.kind == event.kind and "names" in event.facts
    if event.kind in ("lookout", "through"):
        return first.kind == event.kind
    if event.facts.get("steady"):
        return bool(first.facts.get("steady"))
    if event.kind in ("contact", "surprise"):
        return first.kind in _STALKING and last.kind != "surprise"
    if event.kind == "step":
        return first.kind == "step" and event.facts["step"] == "feint"  # which only says where the ships' fire goes
    if event.kind in _SHOTS:
        return first.kind == "step" or (first.kind in _ATTACKS and _same_attack(first, event))
    if event.kind in _FATES and event.facts.get("cause") == "fire":
        return False
    if event.kind in _HARM:
        return first.kind in (*_ATTACKS, "umpire")
    return False


def _same_attack(first: Event, shot: Event) -> bool:
    same_ships = all(first.facts.get(who) == shot.facts.get(who) for who in ("shooter", "target"))
    return same_ships and _is_torpedo(first) == _is_torpedo(shot)


def _is_torpedo(event: Event) -> bool:
    return event.kind == "launch" or event.facts.get("weapon") == "torpedo"


def _told(run: Sequence[Event], ships: Sequence[str]) -> Passage:
    first, kinds = run[0], {event.kind for event in run}
    kind, fates = first.kind, _fates(run, ships)
    if first.kind in _ATTACKS:
        kind, opening = "hit" if "hit" in kinds else "miss", _attack(run, ships)
        if "unharmed" in kinds and not fates:
            last = [event for event in run if event.kind == "unharmed"][-1]
            fates = [last.text if last.facts.get("sunk") else "No harm is done."]
    elif first.facts.get("steady") and len(run) > 1:
        opening = holding([name for event in run for name in event.facts["names"].values()])
    elif first.kind in _STALKING:
        opening = _stalking(run)
    elif first.kind in _SIGHTINGS and len(run) > 1:
        opening = f"{listed([_name(event, 'ship', ships) for event in run])} are {_SIGHTINGS[first.kind]}."
    elif first.kind == "lookout" and len(run) > 1:
        opening = "The lookouts search."
    elif first.kind == "through" and len(run) > 1:
        opening = f"{listed([_name(event, 'ship', ships) for event in run])} are through."
    elif first.kind == "repair":
        job = first.facts.get("job", "make a repair")
        opening = f"{_name(first, 'ship', ships)} {'manages' if first.facts['mended'] else 'fails'} to {job}."
    elif first.kind in _FATES:
        burning = f"A fire burns on in {_name(first, 'ship', ships)}. " if first.facts["cause"] == "fire" else ""
        return Passage(kind, burning + fates[0], tuple(run))
    else:
        opening = first.text
    return Passage("sunk" if "sunk" in kinds else kind, " ".join([opening, *fates]), tuple(run))


def _attack(run: Sequence[Event], ships: Sequence[str]) -> str:
    first = run[0]
    if first.kind == "step":
        return _night_step(run, ships)
    shooter = first.facts.get("counter") or _name(first, "shooter", ships) or UNSEEN.capitalize()
    target = (_name(first, "target", ships) or UNSEEN) if "target" in first.facts else "the boats"
    if first.kind == "launch":
        return f"{shooter} launches {_torpedoes(first.facts['count'])} at {target}: {_hits(run, 'hit')}."
    # Only ww1's salvos come with no opening event, and its word for a salvo on target is a straddle.
    salvo = first.facts.get("salvo", first.facts.get("weapon") in ("main", "secondary") and first.kind != "fire")
    word = "straddle" if salvo else "hit"
    return f"{shooter} fires at {target}: {_hits(run, word)}."


def _night_step(run: Sequence[Event], ships: Sequence[str]) -> str:
    """At night all the boats attack together, and all the ships fire together."""
    shots = [event for event in run if event.kind in _SHOTS]
    if run[0].facts["step"] == "pursuit":
        return f"The escorts give chase: {_hits(shots, 'hit')}."
    if run[0].facts["step"] != "torpedoes":
        return f"The ships fire at the boats: {_hits(shots, 'hit')}." if shots else "No ship can fire at the boats."
    if not shots:
        return "No boat is left to attack."
    torpedoes, guns = [each for each in shots if _is_torpedo(each)], [each for each in shots if not _is_torpedo(each)]
    sentences = []
    if torpedoes:
        count = _torpedoes(sum(each.facts["dice"] for each in torpedoes))
        sentences.append(f"The boats launch {count} at {_targets(torpedoes, ships)}: {_hits(torpedoes, 'hit')}.")
    if guns:
        sentences.append(f"The gunboats fire at {_targets(guns, ships)}: {_hits(guns, 'hit')}.")
    return " ".join(sentences)


def _stalking(run: Sequence[Event]) -> str:
    last = run[-1]
    if last.kind == "raid":
        return last.text
    if last.kind == "contact":
        result = "The boats find the enemy." if last.facts["made"] else "The boats find nothing."
    else:
        result = "The ships are taken by SURPRISE." if last.facts["made"] else "The ships are ready for the boats."
    return f"{run[0].text} {result}" if run[0].kind == "raid" else result


def _name(event: Event, who: str, ships: Sequence[str]) -> str:
    """Under fog of war an event has the names that its side had at the time, and none for a ship that was unseen."""
    number = event.facts[who]
    if "names" in event.facts:
        return str(event.facts["names"].get(str(number), ""))
    return ships[number] if number is not None else ""


def _torpedoes(count: int) -> str:
    return counted(count, "torpedo", "torpedoes")


def _hits(events: Iterable[Event], word: str) -> str:
    hits = sum(event.facts["hits"] for event in events if event.kind == "hit")
    return counted(hits, word) if hits else "no hits"


def _targets(shots: Iterable[Event], ships: Sequence[str]) -> str:
    names = list(dict.fromkeys(_name(shot, "target", ships) or UNSEEN for shot in shots))
    return listed(names) if len(names) <= _MOST_NAMES else f"{len(names)} ships"


def _fates(events: Iterable[Event], ships: Sequence[str]) -> list[str]:
    """How the ships that were harmed are left, with the sunk first."""
    latest = {event.facts["ship"]: event for event in events if event.kind in _FATES}
    sentences = []
    for kind, word in (("sunk", "SUNK"), ("damage", "damaged")):
        if names := [_name(event, "ship", ships) for event in latest.values() if event.kind == kind]:
            sentences.append(f"{listed(names)} {'is' if len(names) == 1 else 'are'} {word}.")
    return sentences
