"""Reckons from a raw history, with none of notspot's code, whether the software did harm.

It reports only what is beyond doubt, so it finds less than the checks do. The built-in software and the drawn
programs are all that it has to understand.
"""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any, Iterator, NamedTuple

from scenario_drawing import Drawn

Event = dict[str, Any]

CACHE = ("cache-holds", "cache-delivered")
# For each harm, the checks that answer for it. With one of them off, it may rightly pass.
ANSWERABLE = {
    "reading lost or late": (*CACHE, "consistent-data"),
    "reading never taken": (*CACHE, "consistent-data"),
    "reading doubled": ("consistent-data",),
    "reading altered": ("consistent-data",),
    "readings out of order": ("ordered-transactions",),
    "fresh reading slow": ("smooth-return",),
    "transaction broken": ("atomic-transactions",),
    "command lost or doubled": ("consistent-data",),
    "setting stale": ("consistent-data",),
    "user not told of the outage": ("offline-notice",),
    "user not told of the return": ("online-notice",),
    "peer not told": ("peers-told",),
    "memory over the property's limit": ("frugal",),
}
# A silent outage of so many keep-alives, readings and seconds must trigger the defect, and it then does this harm.
TRIGGERS = {
    "outage-notice-late": (4, 0, 6, "user not told of the outage"),
    "blind-window-loss": (2, 2, 1, "reading lost or late"),
    "offline-data-not-cached": (2, 2, 1, "reading lost or late"),
    "cache-expires-silently": (2, 2, 300, "reading lost or late"),
    "sampling-stalls-offline": (6, 4, 10, "reading never taken"),
    "peers-not-told": (6, 0, 6, "peer not told"),
    "restore-notice-missing": (2, 0, 1, "user not told of the return"),
    "full-queue-never-drains": (2, 260, 0, "reading lost or late"),
    "duplicates-grow-with-outage": (5, 2, 10, "reading doubled"),
    "replay-out-of-order": (2, 4, 1, "readings out of order"),
}
FRESH_WITHIN = 5
BOOTED_WITHIN = 10  # No restart of a device is drawn longer.
SLACK = 0.01  # Keeps rounding away from the deadlines.


class Spell(NamedTuple):
    """A time for which a link stays up, or stays down after this cut."""

    start: float
    end: float
    cut: Event

    @property
    def length(self) -> float:
        return self.end - self.start

    @property
    def total_from(self) -> float:
        partial = self.cut.get("drop") in ("dns", "large-packets")
        return self.end if partial else self.start + float(self.cut.get("fade", 0))


class DevicePast:
    def __init__(self, name: str, history: list[Event], drawn: Drawn) -> None:
        self.drawn, self.limits = drawn, drawn.limits
        self.end: float = next(event["t"] for event in history if event["event"] == "end")
        self.steps = [event for event in history if event["event"] == "step"]
        self.stops = [event["t"] for event in history if event["event"] in ("restart", "program-stopped", "retired")]
        self.back_end_stopped = any(event.get("back-end") for event in history)
        self.of: dict[str, list[Event]] = defaultdict(list)
        for event in history:
            about = event.get("source") or event.get("about") or event.get("to") or event.get("device")
            if about == name and event["t"] <= self.end:
                self.of[event["event"]].append(event)
        returns = [event["t"] for event in self.of["link-up"]]
        changes = (event for event in history if event["event"] in ("link-down", "link-up") and event["device"] == name)
        # A trace or the geometry may cut a link that is already down.
        cuts = [next(same) for kind, same in groupby(changes, itemgetter("event")) if kind == "link-down"]
        self.outages = [Spell(cut["t"], end, cut) for cut, end in zip(cuts, returns + [self.end])]
        ends = [outage.start for outage in self.outages] + [self.end]
        self.calms = [Spell(start, end, {}) for start, end in zip([0.0] + returns, ends)]

    def undisturbed(self, start: float, end: float) -> bool:
        return not any(start - BOOTED_WITHIN <= stop <= end for stop in self.stops) and not self.back_end_stopped

    def excused(self, made: float) -> bool:
        return self.back_end_stopped and self.limits["promised"] < 900 or any(
            outage.start <= made <= outage.end and outage.length > self.limits["promised"] for outage in self.outages)

    def missed(self, made: float, arrived: float | None) -> bool:
        within = self.limits["cache-delivered"]
        if self.excused(made):
            return False
        if arrived is None:
            return made < self.end - within / 2 - SLACK
        return arrived > made + within and not self.back_end_stopped and any(
            min(arrived, calm.end) - max(made, calm.start) > within + SLACK for calm in self.calms)

    def harms(self) -> Iterator[str]:
        yield from self.readings()
        yield from self.sampling()
        yield from self.transactions()
        yield from self.remote_control()
        yield from self.notices(self.of["told-user"], "offline-notice", "online-notice",
                                "user not told of the outage", "user not told of the return")
        for peer in {event["device"] for event in self.of["told-peer"]}:
            heard = [event for event in self.of["told-peer"] if event["device"] == peer]
            yield from self.notices(heard, "peers-told", "peers-told", "peer not told", "peer not told")
        if any(event["bytes"] > 300 * 1024 for event in self.of["memory"]):
            yield "memory over the property's limit"

    def readings(self) -> Iterator[str]:
        made, copies = by_id(self.of["produced"]), by_id(self.of["stored"])
        repeats_allowed = self.drawn.scenario["expect"].get("consistent-data") == {"duplicates": "allowed"}
        for name, kept in copies.items():
            if not {copy.get("value") for copy in kept} <= {reading.get("value") for reading in made[name]}:
                yield "reading altered"
            if len(kept) > len(made[name]) and not repeats_allowed:
                yield "reading doubled"
        arrivals = []
        for name, namesakes in made.items():
            if len(copies[name]) < sum(self.missed(reading["t"], None) for reading in namesakes):
                yield "reading lost or late"
            if len(namesakes) == 1 and copies[name]:
                arrivals.append((namesakes[0]["t"], copies[name][0]["t"]))
        yield from self.timing(sorted(arrivals))

    def timing(self, arrivals: list[tuple[float, float]]) -> Iterator[str]:
        if any(self.missed(made, arrived) for made, arrived in arrivals):
            yield "reading lost or late"
        for outage in self.outages:
            cached = [arrived for made, arrived in arrivals if outage.total_from < made < outage.end]
            if cached != sorted(cached):
                yield "readings out of order"
        for calm in self.calms[1:]:
            for made, arrived in arrivals:
                fresh = made > calm.start + self.limits["online-notice"] + SLACK
                slow = min(arrived, calm.end) > made + FRESH_WITHIN + SLACK
                if fresh and slow and self.undisturbed(calm.start, arrived):
                    yield "fresh reading slow"

    def sampling(self) -> Iterator[str]:
        times = [event["t"] for event in self.of["produced"]]
        for promise in self.of["sampling-starts"][:1]:
            for before, after in zip(times, times[1:]):
                due = before + promise["every"]
                if after > due + promise["every"] / 2 and self.undisturbed(before, after) and self.missed(due, None):
                    yield "reading never taken"

    def transactions(self) -> Iterator[str]:
        steps = defaultdict(list)
        for event in self.of["txn-step"]:
            steps[event["txn"]].append(event)
        for taken in steps.values():
            numbers = {step["n"] for step in taken}
            stale = taken[-1]["t"] < self.end - self.limits["cache-delivered"] / 2 - SLACK
            if len(numbers) < len(taken) or (len(numbers) < taken[0]["of"] and stale):
                yield "transaction broken"

    def remote_control(self) -> Iterator[str]:
        received = by_id(self.of["command-received"])
        for command in self.of["command-sent"]:
            copies = received[command["id"]]
            if len(copies) > 1 or self.missed(command["t"], copies[0]["t"] if copies else None):
                yield "command lost or doubled"
        for change in self.of["setting-changed"]:
            applied = (event["t"] for event in self.of["setting-applied"] if event["value"] >= change["value"])
            if self.missed(change["t"], next(applied, None)):
                yield "setting stale"

    def notices(self, told: list[Event], cut_check: str, return_check: str, cut_harm: str,
                return_harm: str) -> Iterator[str]:
        def shown_at(time: float) -> set[str]:
            return {([""] + [event["state"] for event in told if event["t"] <= time + slack])[-1]
                    for slack in (-SLACK, SLACK)}

        for outage in self.outages if told else []:
            due = outage.total_from + self.limits[cut_check]
            if due + SLACK < outage.end and self.undisturbed(outage.start, due) and "offline" not in shown_at(due):
                yield cut_harm
        for calm in self.calms[1:]:
            # A restart begins the wait afresh.
            start = max([calm.start] + [stop + BOOTED_WITHIN for stop in self.stops if stop < calm.end])
            due = start + self.limits[return_check]
            if due + SLACK < calm.end and not self.back_end_stopped and shown_at(due) == {"offline"}:
                yield return_harm

    def meets_place(self, outage: Spell) -> bool:
        entered = {step["name"] for step in self.steps
                   if max(step["t"], outage.start) < min(step["t"] + step["duration"], outage.end)}
        return all(step in entered if key == "step" else outage.cut.get(key) == step
                   for key, step in self.drawn.place.items())

    def foretold(self) -> Iterator[str]:
        """The harm that the defect's documented trigger promises, going by the harness's own events alone."""
        if self.drawn.defect not in TRIGGERS or self.stops:
            return
        keep_alives, readings, seconds, harm = TRIGGERS[self.drawn.defect]
        app = self.drawn.scenario["app"]
        least = keep_alives * int(app.get("keep-alive", "15s")[:-1]) + readings * int(app["sample"][:-1]) + seconds
        for before, outage, after in zip(self.calms, self.outages, self.calms[1:]):
            silent = not {"drop", "direction", "fade"} & outage.cut.keys()
            settled = before.length > (0 if before.start == 0 else self.limits["online-notice"])
            if (silent and settled and least < outage.length <= self.limits["promised"]
                    and after.length >= self.limits["recover"] - SLACK and self.meets_place(outage)):
                yield harm


def by_id(events: list[Event]) -> dict[str, list[Event]]:
    grouped = defaultdict(list)
    for event in events:
        grouped[str(event["id"])].append(event)
    return grouped


def reckon(history: list[Event], drawn: Drawn) -> tuple[set[str], set[str]]:
    """The harms that the history shows, and those that the defect's trigger foretells."""
    names = {event["device"] for event in history if event["event"] in ("produced", "link-down")}
    pasts = [DevicePast(name, history, drawn) for name in sorted(names)]
    return {harm for past in pasts for harm in past.harms()}, {harm for past in pasts for harm in past.foretold()}
