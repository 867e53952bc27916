"""Every build opens tests/formats/2. Mend the reader, never that folder.

Its files still say format 1, and have the fields and tables that came after tests/formats/1.
A history may differ on another ns-3 or in a later release, so nothing here needs its bytes.

lossy.yaml and sound.yaml have one outage of 50 s, which a rule doubles. Both devices notice an
outage within 30 s, and the lossy one drops the readings that it makes from then on. The property
back-soon allows 75 s. The campaign's budget ended before the last of its four runs.
"""

import csv
import json
import shutil
import signal
import subprocess
import unittest
from contextlib import closing
from datetime import datetime
from http.client import HTTPConnection
from os import environ
from typing import Any
from urllib.parse import urlsplit

from place import ROOT, PlaceTest

# Each run's name, its parent, and the verdicts of cache-holds and back-soon.
RUNS = [("lossy/T1", None, "fail", "pass"), ("lossy/T1@100s", "lossy/T1", "fail", "fail"),
        ("sound/T1", None, "pass", "pass"), ("sound/T1@100s", "sound/T1", "pass", "fail")]
RESUME = "notspot run lossy.yaml sound.yaml --out campaign --resume --budget 4 --no-shrink"
BATCH = "notspot batch study.yaml --out batch"
# The only paths that obey the guards of guarded.yaml.
WORKS, GIVES_UP = ["wake", "ask", "work"], ["wake", "ask", "ask", "ask", "give-up"]


def outline(run: Any) -> tuple[str, str | None, str, str]:
    return run["name"], run.get("parent"), run["checks"]["cache-holds"], run["checks"]["back-soon"]


class SecondSamplesTest(PlaceTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "tests/formats/2", self.folder, dirs_exist_ok=True)
        for part in "12":  # The reports are left out, and git keeps no empty folder.
            (self.folder / "campaign/by-scenario" / part).mkdir(parents=True)

    def amend(self, name: str, **fields: object) -> None:
        self.write(name, json.dumps(json.loads(self.read(name)) | fields))

    def as_if_made_today(self) -> None:
        self.shell("notspot batch study.yaml --out today", 1)
        versions = json.loads(self.read("today/batch.json"))["versions"]
        self.amend("batch/batch.json", versions=versions)
        self.amend("campaign/campaign.json", version=versions["notspot"],
                   **{"ns-3": versions["ns-3"]})

    def table(self, name: str) -> list[dict[str, str]]:
        return list(csv.DictReader(self.read(name).splitlines()))

    def events(self, history: str, kind: str) -> list[Any]:
        return [event for event in map(json.loads, self.read(history).splitlines())
                if event["event"] == kind]

    def replayed(self, folder: str, number: int) -> Any:
        """Its new history is again.jsonl."""
        shutil.rmtree(self.folder / "again", ignore_errors=True)
        command = f"notspot replay {folder} {number} --out again --json"
        run = json.loads(self.shell(f"{command}; [ $? -ne 2 ]").stdout)
        [history] = (self.folder / "again").rglob("*.jsonl")
        history.rename(self.folder / "again.jsonl")
        return run

    def test_properties_derived_trials_and_scenarios_are_read(self) -> None:
        before = self.snapshot()
        runs = self.answer("notspot log campaign")["runs"]
        self.assertEqual(list(map(outline, runs)), RUNS[:3])
        self.assertEqual([run["scenario"] for run in runs], ["lossy", "lossy", "sound"])
        self.assertEqual({(run["checks"]["two-drops"], run["checks"]["was-cut"]) for run in runs},
                         {("pass", "pass")})
        for run, outage in zip(runs, (50, 100, 50)):
            self.assertAlmostEqual(run["measurements"]["nearness-of-back-soon"], outage / 75)
        late = self.answer("notspot log campaign --failed back-soon")["runs"]
        self.assertEqual([run["number"] for run in late], [2])
        judged = self.answer("notspot check campaign/runs/0002.jsonl --scenario lossy.yaml", 1)
        self.assertEqual(judged["checks"], runs[1]["checks"])
        self.assertEqual(self.snapshot(), before)

    def test_a_derived_run_and_a_second_scenario_replay_from_the_folder_alone(self) -> None:
        self.shell("rm *.yaml judge.sh")
        for number in (2, 3):
            run = self.replayed("campaign", number)
            self.assertEqual(outline(run), RUNS[number - 1])
            self.assertEqual(run["checks"]["was-cut"], "pass")

    def test_the_campaign_goes_on_to_derive_from_a_stored_run(self) -> None:
        self.as_if_made_today()
        histories = self.snapshot("campaign/runs")
        self.assertEqual(list(map(outline, self.answer(RESUME, 1)["runs"])), RUNS)
        self.assertLess(histories.items(), self.snapshot("campaign/runs").items())

    def test_the_batch_keeps_its_derived_run_and_its_scattered_defect(self) -> None:
        self.shell("notspot compare batch -o page.html")
        self.assertIn("back-soon", self.read("page.html"))
        self.as_if_made_today()
        self.shell("rm batch/*.csv batch/results.sqlite")
        self.assertEqual(self.answer(BATCH, 1)["new_runs"], 0)
        self.assertEqual([(row["name"], row["cache-holds"], row["back-soon"])
                          for row in self.table("batch/runs.csv")],
                         [("T1", "pass", "pass"), ("T1@100s", "pass", "fail")])
        [defect] = self.table("batch/defects.csv")
        self.assertEqual((defect["defect"], defect["found_in"]),
                         ("{fault: offline-data-not-cached, entry: A, exit: A}", "1"))
        [suite] = self.table("batch/suites.csv")
        self.assertEqual(suite["goals"], "4")  # One pair, and three steps.

    def test_another_ns_3_adds_nothing(self) -> None:
        self.as_if_made_today()
        self.amend("campaign/campaign.json", **{"ns-3": "3.1"})
        self.shell(RESUME, 2, "ns-3.1")

    def test_a_site_with_its_route_and_radio_replays(self) -> None:
        [run] = self.answer("notspot log radios")["runs"]
        self.assertEqual(run["verdict"], "pass")
        self.assertEqual(self.replayed("radios", 1)["checks"]["cache-delivered"], "pass")
        # The van drives 300 m out and back at 10 m/s, and the station reaches 100 m. Three
        # deviations of the shadowing are 3 dB, which make that 79 to 126 m.
        for history in ("radios/runs/0001.jsonl", "again.jsonl"):
            [down], [up] = self.events(history, "link-down"), self.events(history, "link-up")
            self.assertEqual(down["cause"], "geometry")
            for seconds_from_station in (down["t"], 60 - up["t"]):
                self.assertTrue(7.9 < seconds_from_station < 12.6, seconds_from_station)
            self.assertNotAlmostEqual(down["t"], 10, 1, "the shadowing has gone")

    def check_ticks(self, history: str) -> None:
        """The program prints the date each minute. The tunnel lasts from 0:30 to 10:30."""
        began = datetime.fromisoformat(json.loads(self.read("virtual/guest.json"))["date"])
        dates = [tick["date"] - began.timestamp() for tick in self.events(history, "tick")]
        self.assertEqual([date // 60 for date in dates], list(range(1, 11)))

    def test_a_run_in_virtual_time_is_read(self) -> None:
        [run] = self.answer("notspot log virtual")["runs"]
        self.assertEqual(run["checks"], {"quiet-offline": "fail"})
        self.check_ticks("virtual/runs/0001.jsonl")

    @unittest.skipIf("ASAN_OPTIONS" in environ, "a guest has too few addresses for the sanitizer")
    def test_a_run_in_virtual_time_replays_at_its_stored_date(self) -> None:
        self.assertEqual(self.replayed("virtual", 1)["checks"], {"quiet-offline": "fail"})
        self.check_ticks("again.jsonl")

    def test_suites_with_guards_and_criteria_are_verified_and_run(self) -> None:
        self.assertTrue(self.answer("notspot verify guarded.yaml suite.json")["up_to_date"])
        self.assertEqual(self.answer("notspot generate guarded.yaml --keep suite.json")["kept"], 2)
        for suite, paths in (("suite.json", [WORKS, GIVES_UP]),
                             ("guarded.suites/suite-1.json", [WORKS])):
            runs = self.answer(f"notspot run guarded.yaml --suite {suite}")["runs"]
            self.assertCountEqual([run["steps"] for run in runs], paths)
        self.write("guarded.yaml", self.read("guarded.yaml").replace("tries == 3", "tries == 2"))
        self.assertFalse(self.answer("notspot verify guarded.yaml suite.json", 1)["up_to_date"])

    def test_the_editor_opens_its_suites_each_with_its_criteria(self) -> None:
        with subprocess.Popen([self.program, "edit", "guarded.yaml", "--json"], cwd=self.folder,
                              env=self.environment, stdout=subprocess.PIPE) as job:
            try:
                assert job.stdout
                url = urlsplit(json.loads(b"".join(job.stdout.readline() for _ in range(3)))["url"])
                with closing(HTTPConnection(url.netloc)) as page:
                    page.request("POST", "/call/state?" + url.query, "{}", {
                        "Content-Type": "application/json", "Origin": "http://" + url.netloc})
                    suites = json.load(page.getresponse())["suites"]
            finally:
                job.send_signal(signal.SIGINT)
        self.assertEqual([suite["title"].partition(",")[0] for suite in suites],
                         ["each-border-once", "each-step+each-transition-pair"])
        self.assertEqual([[test["steps"] for test in suite["tests"]] for suite in suites],
                         [[WORKS], [GIVES_UP, WORKS]])
        # An entry and an exit; four steps, and the four pairs of transitions on those paths.
        self.assertEqual([(suite["review"]["covered"], suite["review"]["missing"])
                          for suite in suites], [(2, 0), (8, 0)])


if __name__ == "__main__":
    unittest.main()
