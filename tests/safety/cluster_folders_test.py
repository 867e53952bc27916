"""Result folders on file systems whose locks are missing, or hold only on one host."""

import os
import shutil
import sqlite3
import subprocess
import unittest
from contextlib import closing

from place import PlaceTest

# Two test cases with two lengths of outage: four trials, which all pass.
SCENARIO = """app: {sample: 10s}
process:
  start: S
  steps: {S: {}, A: {outage: 0.9}, B: {outage: 0.9}, E: {}}
  transitions: [S -> A -> E, S -> B -> E]
vary: {outage: [as-modelled, 5s]}
"""
KINDS = ("no_locks", "local_locks")


@unittest.skipIf("ASAN_OPTIONS" in os.environ, "the sanitizer must be the first library")
class ClusterFoldersTest(PlaceTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("s.yaml", SCENARIO)
        self.write("ever.yaml", SCENARIO + "rules: [{name: ever, select: tc}]\n")
        self.write("study.yaml", "scenario: s.yaml\nseeds: 2\nbudget: 1\n")

    def start(self, arguments: str) -> "subprocess.Popen[bytes]":
        job = subprocess.Popen([self.program, *arguments.split()], cwd=self.folder,
                               env=self.environment, stdout=subprocess.DEVNULL,
                               stderr=subprocess.DEVNULL)
        self.addCleanup(job.wait)
        self.addCleanup(job.kill)
        return job

    def start_endless(self) -> "subprocess.Popen[bytes]":
        job = self.start("run ever.yaml -j 1 --out r --budget 100000")
        self.eventually((self.folder / "r/runs/0003.jsonl").exists)
        return job

    def names(self, folder: str) -> list[str]:
        return sorted(entry.name for entry in (self.folder / folder).iterdir())

    def dump(self, name: str) -> list[str]:
        with closing(sqlite3.connect(self.folder / name)) as database:
            return list(database.iterdump())

    def test_results_are_those_of_a_local_disk(self) -> None:
        script = "notspot run s.yaml --out {0}-r && notspot batch study.yaml --out {0}-b"
        self.shell(script.format("here"))
        for kind in KINDS:
            self.stand_in(kind)
            self.shell(script.format(kind) + f" && notspot compare {kind}-r {kind}-b --json")
            self.assertEqual(self.dump(f"{kind}-r/log.sqlite"), self.dump("here-r/log.sqlite"))
            self.assertEqual(self.read(f"{kind}-b/runs.csv"), self.read("here-b/runs.csv"))
            self.assertEqual(self.names(f"{kind}-r"), self.names("here-r"))
            self.assertEqual(self.names(f"{kind}-b"), self.names("here-b"))

    def test_a_running_campaign_is_read_and_left_alone(self) -> None:
        for kind in KINDS:
            self.stand_in(kind)
            job = self.start_endless()
            self.assertEqual([name for name in self.names("r") if "sqlite" in name],
                             ["log.sqlite", "log.sqlite-tail"])
            self.assertGreaterEqual(self.answer("notspot log r")["records"], 2)
            for command in ("run s.yaml --overwrite", "run ever.yaml --resume", "batch study.yaml"):
                self.shell(f"notspot {command} --out r", 2, f"process {job.pid} on")
            job.terminate()
            self.assertEqual(job.wait(), 3)
            self.assertEqual(self.names("r"), ["campaign.json", "log.sqlite", "report.html", "runs"])
            shutil.rmtree(self.folder / "r")

    def test_a_killed_campaign_resumes_on_any_kind(self) -> None:
        for before, after in (("no_locks", "no_locks"), ("no_locks", ""), ("", "local_locks")):
            self.stand_in(before)
            job = self.start_endless()
            job.kill()
            job.wait()
            if before:
                with (self.folder / "r/log.sqlite-tail").open("a") as tail:
                    tail.write('{"number":')
            self.stand_in(after)
            log = self.answer("notspot log r")
            self.assertEqual(log["ending"], "unfinished")
            self.assertGreaterEqual(log["records"], 2)
            run = f"notspot run ever.yaml --budget {log['records'] + 2}"
            self.shell(f"{run} --out r --resume", 0, f"after {log['records']} runs")
            self.shell(f"{run} --out whole --overwrite")
            self.assertEqual(self.names("r"), self.names("whole"))
            self.assertEqual(self.dump("r/log.sqlite"), self.dump("whole/log.sqlite"))
            shutil.rmtree(self.folder / "r")

    def test_the_claim_of_another_host_stands_until_it_is_removed(self) -> None:
        self.stand_in("local_locks")
        claim = "r/.claim.4000000.other-boot.node7.example"
        self.shell(f"mkdir r; touch {claim}")
        for command in ("run s.yaml", "batch study.yaml"):
            said = self.shell(f"notspot {command} --out r", 2, "process 4000000 on node7.example")
            self.assertIn(f"remove {claim}", said.stderr)
        self.shell(f"rm {claim}; notspot run s.yaml --budget 1 --out r")

    def test_of_a_run_and_a_batch_one_gets_the_folder(self) -> None:
        for kind in ("", *KINDS):
            self.stand_in(kind)
            for _ in range(8):
                batch = self.start("batch study.yaml --out c -j 1")
                run = self.start("run s.yaml --out c -j 1 --budget 1")
                self.assertEqual(sorted([batch.wait(), run.wait()]), [0, 2])
                self.assertEqual(("batch.json" in self.names("c"), "campaign.json" in self.names("c")),
                                 (batch.wait() == 0, run.wait() == 0))
                shutil.rmtree(self.folder / "c")


if __name__ == "__main__":
    unittest.main()
