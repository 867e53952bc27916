"""The kinds of outage in whole campaigns: sound software passes them, and what cannot act is refused."""

import json
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "safety"))
from place import ROOT, PlaceTest  # type: ignore[import]

BUILT_IN = """
devices: {truck: {link: plain}, cloud: {}}
process:
  start: road
  steps: {road: {duration: 10s}, tunnel: {duration: 100s, outage: 1}}
  transitions: [road -> tunnel]
app: {sample: 5s}
"""


class Campaigns(PlaceTest):  # type: ignore[misc]
    def setUp(self) -> None:
        super().setUp()
        self.write("built-in.yaml", BUILT_IN)
        for name in ("every-outage.yaml", "forwarder.py", "store.py"):
            shutil.copy(ROOT / "scenarios/real" / name, self.folder)

    def run_with(self, scenario: str, *settings: str, status: int = 0) -> list[Any]:
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        options = "".join(f" --set '{setting}'" for setting in settings)
        command = f"notspot run {scenario}.yaml --out out --strategy sequential{options}"
        return list(self.answer(command, status)["runs"])

    def events(self, run: Any, kind: str) -> list[Any]:
        history = map(json.loads, self.read("out/" + run["history"]).splitlines())
        return [event for event in history if event["event"] == kind]

    def test_the_built_in_software_passes_each_drop_with_each_return(self) -> None:
        runs = self.run_with("built-in", "vary.drop=[no-route, unreachable, large-packets, portal]",
                             "vary.return=[same, new-address, forgotten]")
        self.assertEqual([run["checks"]["cache-delivered"] for run in runs], 12 * ["pass"])
        self.assertEqual(runs[1]["name"], "T1@no-route+new-address")

    def test_a_short_outage_ends_a_connection_only_if_something_changed(self) -> None:
        runs = self.run_with("built-in", "vary={outage: 2s, return: [same, new-address, forgotten]}")
        self.assertEqual([len(self.events(run, "told-user")) for run in runs], [1, 3, 3])
        self.assertEqual(self.events(runs[1], "link-up")[0]["outer-address"], "198.18.0.2")

    def test_a_fleet_wider_than_one_front_is_renumbered(self) -> None:
        [run] = self.run_with("built-in", "devices.truck.count=18", "vary={outage: 5s, return: new-address}")
        self.assertEqual(len({event["outer-address"] for event in self.events(run, "link-up")}), 18)

    def test_a_nat_is_fault_enough_and_a_keep_alive_defeats_it(self) -> None:
        for keep_alive, expiries in (("10s", False), ("50s", True)):
            [run] = self.run_with("built-in", "process.steps.tunnel.outage=0", "devices.truck.link.nat=20s",
                                  "app={sample: 30s, transactions: {steps: 0}, commands: off, settings: off}",
                                  f"app.keep-alive={keep_alive}",
                                  "recover=10min", "checks=[consistent-data]",
                                  "expect.cache-delivered.within=3min")
            self.assertEqual(bool(self.events(run, "nat-forgot")), expiries)

    def test_a_sound_client_passes_a_kind_of_each_key(self) -> None:
        runs = self.run_with("every-outage", "vary={drop: [large-packets, dns, portal], "
                             "return: new-address, clock-step: -1d, restart: {program: cloud, down: 50s}}")
        self.assertEqual([run["checks"]["cache-delivered"] for run in runs], 3 * ["pass"])

    def test_a_long_stop_of_the_back_end_needs_no_zone(self) -> None:
        [run] = self.run_with("every-outage", "vary={}", "expect.offline-notice=off",
                              "process.steps.tunnel={restart: {program: cloud, down: 1min}}")
        self.assertEqual([run["checks"][name] for name in ("cache-delivered", "online-notice")],
                         ["pass", "pass"])

    def test_shrinking_keeps_the_kind_that_matters(self) -> None:
        self.run_with("built-in", "app.faults=[restore-notice-missing]", "checks=[online-notice]",
                      "vary={outage: 2s, drop: unreachable, return: forgotten}", status=1)
        self.assertEqual(self.answer("notspot shrink out 1 --out small")["checks"], {"online-notice": "fail"})
        shrunk = self.read("small/shrunk.yaml")
        heading, scenario = shrunk.split("\n", 1)
        self.assertIn("unreachable+forgotten", heading)
        self.assertIn("vary: {return: [forgotten]}", scenario)
        self.assertNotIn("unreachable", scenario)

    def test_what_could_do_nothing_is_refused(self) -> None:
        move = "process.steps.road.move={name: cloud, to: cloud}"
        for scenario, settings, saying in (
                ("built-in", ["vary.drop=dns"], "only real programs look names up"),
                ("built-in", ["names=dns"], "only real programs look names up"),
                ("built-in", ["vary.clock-step=1h"], "only the clock of real programs in virtual time"),
                ("built-in", ["process.steps.road.retire=cloud"], "cloud runs no programs"),
                ("built-in", ["devices.truck.link.nat=0s"], "'idle'"),
                ("every-outage", ["clock=real"], "add 'clock: virtual'"),
                ("every-outage", ["names=hosts"], "add 'names: dns'"),
                ("every-outage", ["names={ttl: 5s}"], "only a resolver's answers have a time to live"),
                ("every-outage", ["process.steps.road.retire=truck"], "only a device with no link"),
                ("every-outage", ["process.steps.road.move={name: clod, to: cloud}"], "'cloud'?"),
                ("every-outage", [move, "vary={}"], "may lead to its old device for 30 s")):
            options = "".join(f" --set '{setting}'" for setting in settings)
            self.shell(f"notspot run {scenario}.yaml{options}", 2, saying)


if __name__ == "__main__":
    unittest.main()
