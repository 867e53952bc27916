"""Every build opens what earlier ones stored. Mend the reader, never tests/formats/.

The scenario there has the test cases S A E and S B E, each with an outage of 30 s and of 5 s. Its
device caches nothing and takes 20 s to notice an outage, so the long outages lose readings.
"""

import csv
import json
import shutil
import sqlite3
import unittest
from collections.abc import Callable
from contextlib import closing
from typing import Any
from xml.etree import ElementTree

from place import ROOT, PlaceTest

RUNS = [("T1", "fail"), ("T1@5s", "pass"), ("T2", "fail"), ("T2@5s", "pass")]
RESUME = "notspot run scenario.yaml --out campaign --resume --budget 4"
BATCH = "notspot batch study.yaml --out batch"


class FormatOneTest(PlaceTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "tests/formats/1", self.folder, dirs_exist_ok=True)

    def amend(self, name: str, change: Callable[[Any], object]) -> None:
        document = json.loads(self.read(name))
        change(document)
        self.write(name, json.dumps(document))

    def as_if_made_by(self, version: str) -> None:
        self.amend("campaign/campaign.json", lambda manifest: manifest.update(version=version))
        self.amend("batch/batch.json", lambda batch: batch.update(versions={"notspot": version}))

    def logged(self, folder: str) -> list[tuple[str, str]]:
        runs = self.answer(f"notspot log {folder}")["runs"]
        return [(run["name"], run["verdict"]) for run in runs]

    def refuses(self, command: str, saying: str) -> None:
        before = self.snapshot()
        self.shell(command, 2, saying)
        self.assertEqual(self.snapshot(), before, command)

    def test_logs_and_histories_are_read_whole(self) -> None:
        self.as_if_made_by("0.0.1")
        before = self.snapshot()
        self.assertEqual(self.logged("campaign"), RUNS[:3])
        self.assertEqual(self.logged("programs"), [("T1", "fail")])
        self.assertEqual(self.logged("ttcn3"), [("passes", "pass"), ("fails", "fail")])
        [kept] = (self.folder / "batch/campaigns").glob("*-1")
        self.assertEqual(self.logged(str(kept)), RUNS)

        with closing(sqlite3.connect(self.folder / "campaign/log.sqlite")) as database:
            findings = database.execute("SELECT number, name, verdict FROM checks").fetchall()
        runs = self.answer("notspot log campaign")["runs"]
        self.assertCountEqual(findings, [(run["number"], *check) for run in runs
                                         for check in run["checks"].items()])
        first = ElementTree.fromstring(self.shell("notspot log campaign --xml").stdout)[0]
        self.assertEqual([event.text for event in first.iterfind("path/event")],
                         ["S", "A", "link-down", "link-up", "E"])
        self.assertEqual([name.text for name in first.iterfind("relatedtestcases/name")],
                         [name for name, _ in RUNS[1:]])
        self.assertIn("each once", self.shell("notspot log campaign --explain").stdout)
        for folder, limit in (("campaign", "2min"), ("programs", "1s")):
            judged = self.answer(f"notspot check {folder}/runs/0001.jsonl "
                                 f"--set expect.cache-delivered.within={limit}", 1)
            self.assertEqual(judged["checks"]["cache-holds"], "fail")
        self.assertEqual(self.snapshot(), before)

        self.shell("notspot compare campaign batch programs -o page.html")
        self.assertIn("cache-holds", self.read("page.html"))
        self.assertEqual(self.answer("notspot learn campaign -o learned.yaml")["steps"], 4)

    def test_a_suite_is_verified_kept_and_run(self) -> None:
        self.assertTrue(self.answer("notspot verify scenario.yaml suite.json")["up_to_date"])
        self.assertEqual(self.answer("notspot generate scenario.yaml --keep suite.json")["kept"], 2)
        [run] = self.answer("notspot run scenario.yaml --suite suite.json --budget 1", 1)["runs"]
        self.assertEqual(run["steps"], ["S", "A", "E"])

    def test_runs_are_replayed_and_shrunk(self) -> None:
        self.as_if_made_by("0.0.1")
        # Today's software may write another history. Here it is sure to.
        self.shell("sed -i 2d campaign/runs/0001.jsonl")
        again = self.shell("notspot replay campaign 1 --json", 3, "made by notspot 0.0.1")
        self.assertEqual(json.loads(again.stdout)["checks"]["cache-holds"], "fail")
        shrunk = self.answer("notspot shrink campaign 3 --budget 3")
        self.assertEqual(shrunk["steps"], ["S", "B", "E"])

    def test_the_same_version_goes_on(self) -> None:
        self.as_if_made_by(self.shell("notspot --version").stdout.split()[1])
        histories = self.snapshot("campaign/runs")
        self.answer(RESUME, 1)
        self.assertEqual(self.logged("campaign"), RUNS)
        self.assertLess(histories.items(), self.snapshot("campaign/runs").items())

        table = list(csv.DictReader(self.read("batch/runs.csv").splitlines()))
        self.assertEqual([(row["name"], row["verdict"]) for row in table], RUNS)
        self.assertEqual(self.answer(BATCH, 1)["new_runs"], 0)
        self.write("study.yaml", self.read("study.yaml").replace("seeds: 1", "seeds: 2"))
        self.assertEqual(self.answer(BATCH, 1)["new_runs"], len(RUNS))
        for old, new in zip(table, csv.DictReader(self.read("batch/runs.csv").splitlines())):
            self.assertLessEqual(old.items(), new.items())

    def test_another_version_adds_nothing(self) -> None:
        self.as_if_made_by("0.0.1")
        self.write("batch/.lock", "")
        self.refuses(RESUME, "notspot 0.0.1")
        self.refuses(BATCH, "notspot 0.0.1")

    def test_a_newer_format_is_refused_and_left_alone(self) -> None:
        self.write("batch/.lock", "")
        self.amend("suite.json", lambda suite: suite.update(format=99))
        self.refuses("notspot verify scenario.yaml suite.json", "format 99")
        self.refuses("notspot generate scenario.yaml --keep suite.json -o suite.json", "format 99")
        # A newer format may lay its folder out in any way.
        self.shell("mv batch/campaigns batch/other; mv campaign/runs campaign/other")
        self.write("batch/batch.json", '{"notspot-batch": 99}')
        for command in (BATCH, "notspot compare batch"):
            self.refuses(command, "format 99")
        with closing(sqlite3.connect(self.folder / "campaign/log.sqlite")) as database:
            database.execute("PRAGMA user_version = 98")
        self.refuses(RESUME, "format 98")
        self.write("campaign/campaign.json", '{"notspot-results": 99}')
        for command in ("log {}", "replay {} 1", "shrink {} 1", "compare {}"):
            self.refuses("notspot " + command.format("campaign"), "format 99")
        self.refuses(RESUME, "format 99")


if __name__ == "__main__":
    unittest.main()
