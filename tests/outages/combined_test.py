"""Properties together with kinds of outage, fleets, start-up and shutdown. Each flaw is planted."""

import json
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "safety"))
from place import PlaceTest  # type: ignore[import]

Json = dict[str, Any]

DIALLER = """
import socket, time
while True:
    with socket.socket() as link:
        link.settimeout(0.5)
        link.connect_ex(("cloud", 4000))
    time.sleep(1)
"""
BUFFERED = """
import signal, sys, time
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
with open("own.log", "w") as log:
    log.write("FATAL\\n")
    time.sleep(99)
"""
SLOW_START = "echo ORDER; echo DIAL; sleep 3; echo DIAL; sleep 3; echo DONE; echo up; sleep 99"


def shell(script: str, **keys: object) -> Json:
    events = [{"match": word, "event": word.lower()} for word in ("FATAL", "ORDER", "DONE", "DIAL")]
    return {"run": ["sh", "-c", script], "events": events} | keys


class Combined(PlaceTest):  # type: ignore[misc]
    def scenario(self, program: Json, properties: Json, **keys: object) -> Json:
        steps = {"tunnel": {"duration": "10s", "outage": 1}, "road": {"duration": "2s"}}
        return {"clock": "virtual", "recover": "2s", "checks": [], "properties": properties,
                "devices": {"van": {"link": "plain", "programs": [program]},
                            "cloud": {"programs": [shell("sleep 99")]}},
                "process": {"start": "tunnel", "steps": steps, "transitions": ["tunnel -> road"]}} | keys

    def run_it(self, scenario: Json, status: int) -> Any:
        self.write("s.yaml", json.dumps(scenario))
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        return self.answer("notspot run s.yaml --out out --no-shrink --strategy sequential", status)

    def checks(self, scenario: Json, status: int) -> Any:
        [run] = self.run_it(scenario, status)["runs"]
        self.assertEqual(self.check(status)["checks"], run["checks"])
        return run["checks"]

    def check(self, status: int) -> Any:
        return self.answer("notspot check out/runs/0001.jsonl --scenario s.yaml", status)

    def test_attempts_are_seen_where_the_first_hop_answers(self) -> None:
        properties = {"gentle": {"count": {"event": "connection-attempt"}, "at-most": 5, "while": "offline"},
                      "frugal": {"sum": "bytes", "of": {"event": "traffic"}, "at-most": 200, "while": "offline"}}
        scenario = self.scenario({"run": ["/usr/bin/python3", "-Sc", DIALLER]}, properties,
                                 vary={"drop": ["unreachable", "portal"]})
        self.assertEqual([run["checks"] for run in self.run_it(scenario, 1)["runs"]],
                         2 * [{"gentle": "fail", "frugal": "fail"}])

    def test_what_was_never_logged_or_is_not_there_is_not_passed(self) -> None:
        scenario = self.scenario(shell("sleep 99"), {
            "quiet": {"never": {"event": "connection-reset"}},
            "wired": {"never": {"event": "connection-reset", "device": "cloud"}},
            "stranger": {"never": {"event": "fatal", "device": "bus"}}})
        self.assertEqual(self.checks(scenario, 3), {"quiet": "pass", "wired": "none", "stranger": "none"})
        self.write("s.yaml", json.dumps(scenario | {"properties": {"new": {"never": {"event": "traffic"}}}}))
        self.assertEqual(self.check(3)["checks"], {"new": "none"})

    def test_a_fleet_stands_for_its_members(self) -> None:
        scenario = self.scenario(shell("[ $(uname -n) = van-1 ] && echo DONE || echo FATAL; sleep 99"), {
            "calm": {"never": {"event": "fatal", "device": "van"}},
            "all": {"eventually": {"event": "done", "device": "van"}},
            "any": {"eventually": {"event": "done"}}})
        scenario["devices"]["van"]["count"] = 2
        self.assertEqual(self.checks(scenario, 1), {"calm": "fail", "all": "fail", "any": "pass"})
        self.assertIn("there was no 'done' on van-2", json.dumps(self.check(1)["caveats"]))

    def test_the_start_up_has_its_true_times(self) -> None:
        scenario = self.scenario(shell(SLOW_START, ready={"line": "up"}), {
            "prompt": {"after": {"event": "order"}, "then": {"event": "done"}, "within": "5s"},
            "gentle": {"count": {"event": "dial"}, "per": "2s", "at-most": 1},
            "idle": {"never": {"event": "dial"}, "while": "offline"}})
        self.assertEqual(self.checks(scenario, 1), {"prompt": "fail", "gentle": "pass", "idle": "pass"})

    def test_a_line_that_is_lost_or_late_is_not_passed_over(self) -> None:
        calm = {"calm": {"never": {"event": "fatal"}}}
        late = shell("", run=["/usr/bin/python3", "-Sc", BUFFERED], log="own.log")
        for program in (late, shell("printf 'FATAL%70000s\\n' .; sleep 99"),
                        shell("""echo '12:00 {"event": "fatal"}'; sleep 99""")):
            self.assertEqual(self.checks(self.scenario(program, calm), 3), {"calm": "inconc"})

    def test_the_history_of_an_error_is_an_error(self) -> None:
        scenario = self.scenario(shell("sleep 99"), {"calm": {"never": {"event": "fatal"}}})
        scenario["devices"]["cloud"]["collect"] = [shell("echo first; echo second; false")]
        [run] = self.run_it(scenario, 3)["runs"]
        self.assertEqual((run["verdict"], run["error"].splitlines()[1:]), ("error", ["first", "second"]))
        self.assertEqual(self.check(3)["verdict"], "error")

    def test_with_no_zone_some_fault_must_happen_and_its_failure_shrinks(self) -> None:
        scenario = self.scenario(shell("[ -e ran ] && echo FATAL; touch ran; sleep 99"),
                                 {"calm": {"never": {"event": "fatal"}}})
        scenario["process"]["steps"]["tunnel"] = {"duration": "2s"}
        scenario["devices"]["van"]["link"] = {"nat": "4min"}
        self.assertEqual(self.checks(scenario, 3), {"calm": "pass"})
        self.assertEqual(self.checks(scenario | {"recover": "5min"}, 0), {"calm": "pass"})
        scenario["process"]["steps"]["road"]["restart"] = "van"
        self.assertEqual(self.checks(scenario, 1), {"calm": "fail"})
        self.assertEqual(self.answer("notspot shrink out 1")["checks"], {"calm": "fail"})
        scenario["properties"] = {"calm": {"never": {"event": "order"}}}
        self.assertEqual(self.checks(scenario, 0), {"calm": "pass"})


if __name__ == "__main__":
    unittest.main()
