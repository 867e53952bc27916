"""Draws a scenario that combines features at random, and keeps within what sound software can do."""

import json
import random
from dataclasses import dataclass, field
from typing import Any, Sequence, TypeVar

import soundness
from runs import ROOT

Json = dict[str, Any]
T = TypeVar("T")

# In seconds. The second set needs a keep-alive of 5 s, and makes runs short.
USUAL = {"offline-notice": 60, "online-notice": 60, "peers-told": 90, "cache-delivered": 120, "recover": 180}
TIGHT = {"offline-notice": 25, "online-notice": 30, "peers-told": 35, "cache-delivered": 50, "recover": 75}
CHECKS = ["offline-notice", "cache-holds", "peers-told", "atomic-transactions", "online-notice", "cache-delivered",
          "consistent-data", "ordered-transactions", "smooth-return"]
CRITERIA = ["all-border-pairs", "each-border-once", "each-border-visited", "each-limited-transition", "each-step",
            "each-transition", "each-transition-pair", "prime-paths", "random-walk"]
STEP_NAMES = ["dock", "road", "lift", "yard", "gate", "冷库", "on", "007", "<b>&\"x'", "cold store"]
PACKETS = [f"{side}-{way}{n}" for side in ("before", "after") for way in ("", "uplink-", "downlink-")
           for n in range(1, 9)]
KINDS: dict[str, list[Any]] = soundness.KINDS | {
    "outage": ["800ms", "5s", "33s", "100s"],
    "drop": ["reset", "no-route", "unreachable", "large-packets", "portal"],
    "return": ["new-address", "forgotten"],
    "cut-at": PACKETS,
    "second-cut-at": PACKETS,
}
# The other kinds shape the outage of a crossing.
SAMPLED_KINDS = ["drop", "direction", "return", "clock-step"]
PROPERTIES: Json = {
    "frugal": {"never": {"event": "memory", "bytes": {"over": "300kB"}}},
    "arrives": {"eventually": {"event": "stored", "source": "van"}},
    "samples": {"eventually": {"event": "produced", "device": "van"}},
    "returns": {"after": {"event": "link-down"}, "then": {"event": "link-up"}, "within": "2h"},
    "steady": {"count": {"event": "produced"}, "per": "10s", "at-most": 15, "while": "offline"},
    "gentle": {"count": {"event": "connection-attempt"}, "per": "10s", "at-most": 30},
    "cheap": {"sum": "bytes", "of": {"event": "traffic"}, "per": "1min", "at-most": "5MB"},
    "ends": {"judge": ["grep", "-q", '"event":"end"']},
}
RULES: dict[str, list[Any]] = {
    "pack coverage": ["coverage"],
    "pack hunt": ["confirm", "hunt"],
    "pack longest-first": ["longest-first"],
    "pack explore": ["explore"],
    "derive lengths": [{"select": "not tc/parent", "max-uses": 1, "derive": {"outage": "40s"}},
                       {"select": "tc/id = log[last]/name", "derive": {"outage": "x2"}}],
    "derive kinds": [{"select": "tc/crossing", "pick": "random", "take": "random",
                      "derive": {key: KINDS[key] for key in ("drop", "return", "second-cut-at")}}],
}

# What each defect needs beyond an outage of a minute or two. Without this help, few draws would trigger it.
LONG: Json = {"outage": "9min"}
DEFECTS: dict[str, Json] = {
    "outage-notice-missing": {}, "outage-notice-late": {}, "blind-window-loss": {}, "offline-data-not-cached": {},
    "cache-expires-silently": LONG, "cache-grows-unbounded": LONG, "cache-lost-on-restart": {"restart": "van"},
    "sampling-stalls-offline": {}, "peers-not-told": {}, "presence-stuck-offline": {"restart": "van", "outage": "4s"},
    "partial-transaction": {}, "exactly-once-applied-twice": {"cut-on": "send"}, "restore-notice-missing": {},
    "cache-wiped-on-reconnect": LONG, "full-queue-never-drains": LONG,
    "second-outage-drops-queue": {"second-outage": "70s", "outage": "4min"}, "subscription-not-restored": {},
    "duplicates-grow-with-outage": {}, "missed-state-not-resynced": {}, "replay-out-of-order": {},
    "offline-transaction-id-unresolved": {}, "reconnect-too-slow": LONG, "backlog-starves-live": {"outage": "4min"},
    "restore-burst-overload": LONG,
}
# Each is an edit of the sound programs in scenarios/real: the file, a text in it, and what replaces that.
PROGRAM_DEFECTS = {
    "spool-emptied-on-error": ("forwarder.py", 'state = "offline"',
                               'state = "offline"; spool.execute("delete from readings")'),
    "spool-emptied-at-start": ("forwarder.py", "\nmain()", '\n__import__("os").system("rm -f spool.db*"); main()'),
    "spool-sent-newest-first": ("forwarder.py", "order by id", "order by id desc"),
    "always-shows-online": ("forwarder.py", 'state = "offline"', 'state = "online"'),
    "address-kept-for-ever": ("forwarder.py", "(sys.argv[1], 4000)",
                              "(sys.argv.append(socket.gethostbyname(sys.argv[-1])) or sys.argv[-1], 4000)"),
    "repeats-stored-again": ("store.py", "        return\n", "        pass\n"),
}
PROGRAM_NEEDS: dict[str, Json] = {"spool-emptied-at-start": {"restart": "van"},
                                  "repeats-stored-again": {"cut-at": "before-downlink-2"}}


@dataclass
class Drawn:
    scenario: Json = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    features: set[str] = field(default_factory=set)
    limits: dict[str, int] = field(default_factory=dict)  # Also has `promised`, for cache-holds.for.
    defect: str = ""
    place: dict[str, str] = field(default_factory=dict)
    seed: int = 1
    budget: int = 1
    strategy: str = "rules"

    def all_files(self) -> dict[str, str]:
        return {"scenario.yaml": json.dumps(self.scenario, ensure_ascii=False)} | self.files


class Drawing:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.drawn = Drawn(seed=dice.randrange(1, 10**6))
        self.scenario = self.drawn.scenario
        self.real = self.maybe(0.05, "real programs")
        self.source = self.weighted("outages from", {"zones": 62, "sampled": 8, "both": 12, "field": 11, "no zone": 7})
        self.kind = self.weighted("link", {"plain": 86, "wifi": 6, "lr-wpan": 7, "lte": 1})
        self.brief = self.real or self.kind != "plain"

    def maybe(self, share: float, feature: str) -> bool:
        chosen = self.dice.random() < share
        if chosen:
            self.drawn.features.add(feature)
        return chosen

    def one_of(self, feature: str, values: Sequence[T]) -> T:
        value = self.dice.choice(values)
        self.drawn.features.add(f"{feature} {value}")
        return value

    def weighted(self, feature: str, weights: dict[str, int]) -> str:
        return self.one_of(feature, self.dice.choices(list(weights), list(weights.values())))

    def duration(self, least: float, most: float) -> str:
        # Whole seconds make cuts, deadlines and timers coincide.
        return f"{least * (most / least) ** self.dice.random():.{self.dice.choice([0, 3])}f}s"

    @property
    def steps(self) -> Json:
        steps: Json = self.scenario["process"]["steps"]
        return steps

    @property
    def van(self) -> Json:
        van: Json = self.scenario["devices"]["van"]
        return van

    def draw(self) -> Drawn:
        self.devices()
        if self.kind != "plain" and self.source != "no zone" and self.maybe(0.3, "shadowing and fading"):
            self.grey_radio()
        else:
            self.graph()
            self.field_outages()
        self.scenario["outages"] = "zones" if self.source == "no zone" else self.source
        if self.source in ("sampled", "both"):
            self.scenario["burst"] = self.dice.choice(["300ms", "5s", "40s"][self.brief:])
        self.limits()
        self.programs() if self.real else self.built_in_software()
        self.other_faults()
        self.variations()
        if self.maybe(0.5, "a defect"):
            self.defect()
        self.properties()
        self.campaign()
        self.drawn.features |= {f"vary {key} {value}" if key in ("drop", "direction", "return") else f"vary {key}"
                                for key, values in self.scenario["vary"].items() for value in values}
        return self.drawn

    def devices(self) -> None:
        delay = self.dice.choice(["1ms", "30ms"] + ["250ms"] * (not self.real))
        devices: Json = {"van": {"link": {"kind": self.kind, "delay": delay}}, "cloud": {}}
        self.scenario["devices"] = devices
        if self.kind != "lte" and self.maybe(0.13, "fleet"):
            self.van["count"] = 2 if self.brief else self.dice.randint(2, 4)
            if self.maybe(0.6, "fleet with a spread"):
                self.van["spread"] = self.duration(1, 50)
        if not self.real and self.maybe(0.2, "second linked device"):
            devices["shop"] = {"link": "plain"}
        if not self.real and self.maybe(0.15, "wired peer"):
            devices["office"] = {}

    def graph(self) -> None:
        names = self.dice.sample(STEP_NAMES, self.dice.randint(3, 4 if self.brief else 6))
        steps: Json = {name: {"duration": self.duration(1, 30)} for name in names}
        transitions: list[Json] = [{"from": a, "to": b} for a, b in zip(names, names[1:])]
        process = {"start": names[0], "ends": [names[-1]], "steps": steps, "transitions": transitions}
        self.scenario["process"] = process
        for step in steps.values():
            if "shop" in self.scenario["devices"] and step is not steps[names[-1]] and self.dice.random() < 0.3:
                step["device"] = "shop"
            if self.source != "no zone" and self.dice.random() < 0.4:
                step["outage"] = self.dice.choice([0.1, 0.4, 0.5])
        if self.source != "no zone":
            for name in self.dice.sample(names, self.dice.randint(1, 2 if self.brief else 3)):
                lengths = (1, 40) if self.dice.random() < 0.25 else (36, 60 if self.brief else 200)
                steps[name] |= {"outage": self.dice.choice([0.6, 0.9, 1]), "duration": self.duration(*lengths)}
            if self.maybe(0.15, "limited transition"):
                self.dice.choice(transitions)["outage"] = 0.8
        for number in range(self.dice.randint(0, 2)):
            first, last = sorted(self.dice.sample(range(len(names)), 2))
            transitions.append({"from": names[first], "to": names[last], "id": f"short-{number}"})
        if self.maybe(0.1 if self.brief else 0.35, "loop"):
            first = self.dice.randrange(len(names))
            back = {"from": self.dice.choice(names[first:]), "to": names[first], "id": "again"}
            if self.maybe(0.7, "guards"):
                process["variables"] = {"laps": 0}
                back |= {"when": f"laps < {self.dice.randint(1, 2)}", "set": "laps++"}
                self.dice.choice(transitions)["when"] = self.dice.choice(["laps % 2 == 0", "laps < 2", "laps >= 0"])
            transitions.append(back)

    def grey_radio(self) -> None:
        site = soundness.draw_radio(self.dice.randrange(10**9))
        while site["devices"]["van"]["link"]["kind"] != self.kind:
            site = soundness.draw_radio(self.dice.randrange(10**9))
        self.scenario |= {key: site[key] for key in ("process", "stations", "radio")}
        self.van["at"] = [0, 0]
        self.drawn.features |= {f"radio {key}" for key in site["radio"]}

    def field_outages(self) -> None:
        share = {"field": 1, "no zone": 0.4}.get(self.source, 0.1 if self.kind == "plain" else 0.4)
        if self.dice.random() >= share:
            return
        if self.kind != "plain":
            self.geometry()
        elif self.maybe(0.25, "Mahimahi trace"):
            self.trace("link.trace", [f"{ms}" for start, end, up in self.spells() if up
                                      for ms in range(int(start * 1000) + 10, int(end * 1000), 20)])
        else:
            self.drawn.features.add("table trace")
            self.trace("link.csv", ["start,end,state"] + [f"{start:.3f},{end:.3f},{'up' if up else 'down'}"
                                                          for start, end, up in self.spells()])

    def spells(self) -> list[tuple[float, float, bool]]:
        spells, now = [], 0.0
        for number in range(self.dice.choice([3, 5, 7])):
            length = float(self.duration(2, 25 if number % 2 == 0 or self.brief else 150)[:-1])
            spells.append((now, now + length, number % 2 == 0))
            now += length
        return spells

    def trace(self, name: str, lines: list[str]) -> None:
        self.drawn.files[name] = "\n".join(lines) + "\n"
        self.van["link"]["trace"] = {"file": name, "repeat": self.one_of("trace repeats", [False, False, True])}

    def geometry(self) -> None:
        """A road between two stations, which begins and ends at the first."""
        reach = soundness.REACH[self.kind]
        far = round(reach * self.dice.uniform(1, 3))
        self.scenario["stations"] = {"near": {"at": [0, 0], "range": reach}, "far": {"at": [far, 0], "range": reach}}
        shape = self.one_of("geometry with a", ["wall", "room", "tunnel"])
        corners = {"wall": [[30, -90], [30, 90]], "room": [[30, -9], [80, -9], [80, 9], [30, 9]],
                   "tunnel": [[30, 0], [90, 0]]}
        self.scenario["obstacles"] = {"block": {shape: corners[shape], "loss": self.dice.choice(["9dB", "70dB"])}}
        self.van["at"] = [5, 0]
        *moving, last = (step for step in self.steps.values() if "device" not in step)
        for step in moving:
            step["at"] = [self.dice.choice([60, self.dice.randint(5, far)]), 0]
        last["at"] = [5, 0]
        if moving and "count" not in self.van and self.maybe(0.3, "route"):
            del moving[0]["at"]
            moving[0]["route"] = "way.ns2"
            self.drawn.files["way.ns2"] = ('$node_(0) set X_ 5\n$node_(0) set Y_ 0\n'
                                           f'$ns_ at 0 "$node_(0) setdest {far} 0 10"\n')

    def limits(self) -> None:
        limits = dict(TIGHT if self.brief or self.dice.random() < 0.6 else USUAL)
        limits["promised"] = 45 if self.maybe(0.06, "outages beyond the promise") else 900
        self.drawn.limits = limits
        expect: Json = {check: {"within": f"{limits[check]}s"} for check in CHECKS if check in limits}
        expect |= {"cache-holds": {"for": f"{limits['promised']}s"},
                   "smooth-return": {"after": f"{limits['online-notice']}s"}}
        if limits["recover"] == USUAL["recover"]:
            # A check that is named is stricter, and must judge something, so some are left unnamed.
            expect = {check: expect[check] for check in expect if check == "cache-holds" or self.dice.random() < 0.2}
        if self.real:
            del expect["peers-told"]
        if self.maybe(0.12, "checks switched off"):
            off = self.dice.sample(CHECKS, self.dice.randint(1, 3))
            if limits["recover"] == USUAL["recover"]:
                expect |= {check: "off" for check in off}
            else:
                # Other checks go by the limits of those that are off, and a list keeps them.
                off += ["peers-told", "atomic-transactions"] * self.real
                self.scenario["checks"] = [check for check in CHECKS if check not in off]
        self.scenario |= {"expect": expect, "recover": f"{limits['recover']}s"}

    def built_in_software(self) -> None:
        app: Json = {"sample": self.dice.choice(["1s", "2s", "2s", "5s"][self.brief:])}
        if self.drawn.limits["recover"] == TIGHT["recover"]:
            app |= {"keep-alive": "5s", "reconnect": {"min": "1s", "max": "4s"}}
        if self.maybe(0.5, "other settings of the software"):
            app |= {"in-flight": self.dice.choice([10, 20, 40]), "commands": self.dice.choice(["off", "7s", "30s"]),
                    "settings": self.dice.choice(["off", "40s", "2min"]),
                    "transactions": {"steps": self.dice.choice([0, 2, 4]), "pace": self.dice.choice(["3s", "7s"])}}
        self.scenario["app"] = app

    def programs(self) -> None:
        names = ["forwarder.py", "store.py"]
        self.drawn.files |= {name: (ROOT / "scenarios" / "real" / name).read_text() for name in names}
        client: Json = {"run": ["/usr/bin/python3", "-S", "forwarder.py", "store.example"],
                        "env": {"RES_OPTIONS": "timeout:2 attempts:1"}}
        if self.maybe(0.5, "produces"):
            client["produces"] = {"every": "3s"}
        server = {"run": ["/usr/bin/python3", "-S", "store.py"], "ready": {"port": 4000}}
        self.van["programs"] = [client]
        self.scenario["devices"]["cloud"] |= {"programs": [server], "hostnames": ["store.example"]}
        self.scenario |= {"clock": "virtual", "files": names, "guest": {"date": "2030-01-01T00:00:00Z"}}
        if self.maybe(0.6, "names from DNS"):
            self.scenario["names"] = {"from": "dns", "ttl": "10s"}
            if self.maybe(0.5, "moved name"):
                self.scenario["devices"]["spare"] = {"programs": [server]}
                step = self.dice.choice(list(self.steps.values()))
                step["move"] = {"name": "store.example", "to": "spare"}
                if self.maybe(0.7, "retired server"):
                    step["retire"] = self.dice.choice(["cloud", {"device": "cloud", "leaves": "refusals"}])
                # The new server cannot know what the old one has kept.
                self.scenario["expect"]["consistent-data"] = {"duplicates": "allowed"}

    def restart(self) -> Any:
        choices = KINDS["restart"] + [{"program": "van", "down": "8s"}]
        return self.dice.choice(choices + [{"program": "cloud", "down": self.duration(1, 70)}] * (2 * self.real))

    def other_faults(self) -> None:
        share = 0.6 if self.source == "no zone" else 0.12
        if self.maybe(share, "NAT"):
            self.van["link"]["nat"] = self.dice.choice(["20s", "50s", "4min"])
        if self.maybe(share, "restart at a step"):
            self.dice.choice(list(self.steps.values()))["restart"] = self.restart()

    def allows(self, key: str) -> bool:
        anywhere = ["outage", "restart"]
        allowed: dict[str, list[str]] = {"no zone": [], "field": anywhere, "sampled": anywhere + SAMPLED_KINDS}
        return key in allowed.get(self.source, [key])

    def variations(self) -> None:
        kinds = KINDS | ({"clock-step": ["1h", "-1h"]} if self.real else {})
        if "names" in self.scenario:
            kinds["drop"] = KINDS["drop"] + ["dns", "dns"]
        share = self.dice.choice([0.05, 0.2, 0.45])
        vary: Json = {}
        for key in filter(self.allows, kinds):
            if self.dice.random() < share * (2 if key == "drop" else 1):
                values = [self.restart() if key == "restart" else self.dice.choice(kinds[key]) for _ in range(2)]
                vary[key] = values if values[0] != values[1] and self.dice.random() < 0.2 else values[:1]
        self.scenario["vary"] = vary

    def defect(self) -> None:
        name = self.drawn.defect = self.one_of("defect", list(PROGRAM_DEFECTS) if self.real else list(DEFECTS))
        needs = PROGRAM_NEEDS.get(name, {}) if self.real else DEFECTS[name]
        if self.dice.random() < 0.8:
            needs = {"outage": "100s"} | needs
            self.scenario["vary"] |= {key: ["50s" if self.brief and value in ("100s", "4min", "9min") else value]
                                      for key, value in needs.items() if self.allows(key)}
        if self.real:
            file, sound, flawed = PROGRAM_DEFECTS[name]
            assert self.drawn.files[file].count(sound) == 1, f"{file} has changed"
            self.drawn.files[file] = self.drawn.files[file].replace(sound, flawed)
            return
        limited = [step for step, keys in self.steps.items() if keys.get("outage", 0) > 0.5]
        if limited and self.maybe(0.25, "placed defect"):
            self.drawn.place = {self.one_of("placed by", ["entry", "exit", "step"]): self.dice.choice(limited)}
        self.scenario["app"]["faults"] = [{"fault": name} | self.drawn.place if self.drawn.place else name]

    def properties(self) -> None:
        if self.maybe(0.3, "properties"):
            names = [self.one_of("property", list(PROPERTIES)) for _ in range(2)]
            self.scenario["properties"] = {name: PROPERTIES[name] for name in names}
        if self.maybe(0.08, "energy and flows"):
            self.scenario["log-events"] = ["link-flow"] + ["radio-energy"] * (self.kind == "wifi")

    def campaign(self) -> None:
        criterion = self.one_of("criterion", CRITERIA)
        self.scenario["criterion"] = criterion
        if criterion != "random-walk":
            self.scenario["generator"] = self.one_of("algorithm", ["portfolio", "exact", "spc", "aco", "epp"])
            if self.maybe(0.1, "list of criteria"):
                self.scenario["criterion"] = sorted({criterion, self.dice.choice(CRITERIA[:-1])})
        self.drawn.budget = 1 if self.brief else self.dice.choice([1, 1, 1, 2, 3])
        self.drawn.strategy = self.weighted("strategy", {"rules": 70, "random": 20, "sequential": 10})
        if self.drawn.strategy == "rules" and self.source in ("zones", "both") and self.dice.random() < 0.4:
            self.scenario["rules"] = RULES[self.one_of("rules:", list(RULES))]


def draw(seed: int, attempt: int) -> Drawn:
    return Drawing(random.Random(f"{seed}/{attempt}")).draw()
