#!/usr/bin/python3
"""Each oracle of random_scenarios.py must object to a result that has been doctored."""

import copy
import tempfile
import unittest
from operator import itemgetter
from pathlib import Path

from scenario_drawing import USUAL, Drawn, Json
from scenario_harm import ANSWERABLE, reckon
from scenario_judging import contradictions, false_alarms, false_passes, harms_by_run
from scenario_outputs import Outputs, gather
from runs import tunnel


def one_tunnel(defect: str) -> tuple[Drawn, Outputs]:
    """The link is down from 20 s to 120 s, and the run ends at 310 s."""
    scenario = tunnel({"link": "plain"}, "20s", "100s")
    scenario |= {"expect": {}, "app": {"sample": "1s", "settings": "1min", "faults": [defect] if defect else []}}
    drawn = Drawn(scenario, limits=USUAL | {"promised": 3600}, defect=defect)
    with tempfile.TemporaryDirectory() as folder:
        return drawn, gather(drawn, Path(folder), {"replay", "batch", "compare"} if defect else set())


class Oracles(unittest.TestCase):
    sound: tuple[Drawn, Outputs]
    lossy: tuple[Drawn, Outputs]

    @classmethod
    def setUpClass(cls) -> None:
        cls.sound, cls.lossy = one_tunnel(""), one_tunnel("offline-data-not-cached")

    def test_true_results_meet_no_objection(self) -> None:
        for drawn, outputs in (self.sound, self.lossy):
            said = [*false_alarms(drawn, outputs), *false_passes(list(harms_by_run(drawn, outputs))),
                    *contradictions(drawn, outputs)]
            self.assertEqual(said, [])

    def test_a_failure_of_sound_software_is_a_false_alarm(self) -> None:
        self.assertEqual(len(list(false_alarms(self.sound[0], self.lossy[1]))), 1)

    def test_a_pass_is_false_if_the_history_shows_harm_or_the_trigger_was_met(self) -> None:
        doctored = copy.deepcopy(self.sound[1])
        doctored.histories = self.lossy[1].histories
        [shown] = false_passes(list(harms_by_run(self.sound[0], doctored)))
        self.assertIn("history shows: reading lost", shown)
        [foretold] = false_passes(list(harms_by_run(self.lossy[0], self.sound[1])))
        self.assertIn("trigger foretells: reading lost", foretold)

    def test_each_harm_is_seen(self) -> None:
        drawn, outputs = self.sound
        history = outputs.histories[0]

        def first(kind: str, after: float) -> Json:
            return next(event for event in history if event["event"] == kind and event["t"] > after)

        # An event, and the changes to it for each copy that takes its place.
        edits: dict[str, tuple[Json, list[Json]]] = {
            "reading lost or late": (first("stored", 120), []),
            "reading doubled": (first("stored", 120), [{}, {}]),
            "reading altered": (first("stored", 120), [{"value": -1}]),
            "reading never taken": (first("produced", 50), []),
            "readings out of order": (first("stored", 120), [{"t": 170}]),
            "fresh reading slow": (first("stored", 200), [{"t": 210}]),
            "transaction broken": (first("txn-step", 120), []),
            "command lost or doubled": (first("command-received", 120), []),
            "setting stale": (first("setting-changed", 20), [{"value": 99}]),
            "user not told of the outage": (first("told-user", 20), [{"t": 81}]),
            "user not told of the return": (first("told-user", 120), [{"t": 181}]),
            "peer not told": (first("told-peer", 20), [{"t": 111}]),
            "memory over the property's limit": (first("memory", 20), [{"bytes": 400_000}]),
        }
        self.assertEqual(edits.keys(), ANSWERABLE.keys())
        for harm, (victim, changes) in edits.items():
            edited = [event for event in history if event is not victim] + [victim | change for change in changes]
            self.assertIn(harm, reckon(sorted(edited, key=itemgetter("t")), drawn)[0])

    def test_every_output_is_heard(self) -> None:
        drawn, outputs = self.lossy
        self.assertEqual(outputs.claims.keys(), {"JUnit", "log", "report", "check", "replay", "batch", "compare"})
        for output in outputs.claims:
            doctored = copy.deepcopy(outputs)
            claim = doctored.claims[output].get(1, doctored.claims[output])
            self.assertEqual(claim["verdict"], "fail")
            claim["verdict"] = "pass"
            [said] = contradictions(drawn, doctored)
            self.assertIn(f"{output} gives pass", said)
        doctored = copy.deepcopy(outputs)
        doctored.status = 0
        self.assertIn("run exits with 0 for the verdict fail", list(contradictions(drawn, doctored)))


if __name__ == "__main__":
    unittest.main()
