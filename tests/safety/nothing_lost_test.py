"""Full disks, closed pipes, read-only folders, signals, and outputs in the wrong place."""

import csv
import json
import os
import signal
import subprocess
import unittest
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

from place import PlaceTest

# Two test cases with two lengths of outage: four trials, which all pass.
SCENARIO = """app: {sample: 10s}
process:
  start: S
  steps: {S: {}, A: {outage: 0.9}, B: {outage: 0.9}, E: {}}
  transitions: [S -> A -> E, S -> B -> E]
vary: {outage: [as-modelled, 5s]}
"""
WRITERS = ["generate s.yaml -o", "import g.dot -o", "learn trips.csv -o", "survey wifi.yaml -o",
           "compare r -o", "run s.yaml --junit"]


class NothingLostTest(PlaceTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("s.yaml", SCENARIO)
        self.write("wifi.yaml", SCENARIO + "devices: {d: {link: wifi}, cloud: {}}\n")
        self.write("study.yaml", "scenario: s.yaml\nseeds: 2\nbudget: 1\n")
        self.write("g.dot", "digraph {a -> b}")
        self.write("trips.csv", "trip,time,step,online\n1,0,a,1\n1,30,b,0\n1,60,c,1\n")

    def on_small_disk(self, script: str) -> list[str]:
        """The folder `disk` has as much room as the script's `room KIB` last gave it."""
        prelude = ('mkdir disk; mount -t tmpfs disk disk || exit; '
                   'room() { mount -o "remount,size=$1k" --options-mode ignore disk; }; ')
        result = self.execute(["unshare", "--map-root-user", "--mount", "bash", "-c",
                               prelude + script], 0)
        return result.stdout.splitlines()

    def processes_here(self) -> list[int]:
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if f"TMPDIR={self.tmp}\0".encode() in (process / "environ").read_bytes():
                    found.append(int(process.name))
            except OSError:
                pass  # It has ended, or is another user's.
        return found

    def start(self, *arguments: str, output: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        job = subprocess.Popen([self.program, *arguments], cwd=self.folder, env=self.environment,
                               stdout=output, stderr=subprocess.DEVNULL, start_new_session=True)
        self.addCleanup(job.wait)
        self.addCleanup(job.kill)
        return job

    def test_a_campaign_stops_on_a_full_disk_and_resumes_to_the_same_results(self) -> None:
        # From a log that cannot be made, by way of cut captures, to a log that cannot grow.
        sizes = (4, 32, 48, 72, 100, 150, 200)
        lines = self.on_small_disk(f"""
            notspot run s.yaml --pcap --out whole >/dev/null; notspot log whole --xml >whole.xml
            for size in {" ".join(map(str, sizes))}; do
              rm -rf disk/r; room "$size"
              notspot run s.yaml --pcap --out disk/r --junit j.xml >out 2>err
              echo "$? $(grep -c 'No space left' err) $(grep -c PASS out) $(grep -c '<error' j.xml)"
              notspot log disk/r --verdict error --json >log.json
              echo "$? $(grep -c '"number"' log.json)"
              room 4000; notspot run s.yaml --pcap --out disk/r --resume >/dev/null 2>&1 &&
                diff -r whole/runs disk/r/runs &&
                notspot log disk/r --xml | cmp whole.xml && echo same
            done""")
        self.assertEqual(lines, ["3 1 0 1", "0 0", "same"] * len(sizes))

    def test_a_folder_that_was_cleared_but_not_yet_laid_out_is_resumed(self) -> None:
        self.shell("notspot run s.yaml --budget 1 --out r")
        self.shell("ulimit -f 0; notspot run s.yaml --out r --overwrite", 3, "File too large")
        self.assertEqual(len(self.answer("notspot run s.yaml --out r --resume")["runs"]), 4)

    def test_resuming_removes_the_drafts_of_each_scenario_s_report(self) -> None:
        command = "notspot run s.yaml t.yaml --out r --resume"
        self.shell("cp s.yaml t.yaml; " + command)
        self.write("r/by-scenario/2/.notspot-1-1.tmp", "<html>")
        self.shell(command)
        self.assertEqual(os.listdir(self.folder / "r/by-scenario/2"), ["report.html"])

    def test_an_error_that_a_batch_has_run_again_leaves_nothing(self) -> None:
        self.write("s.yaml", SCENARIO + "properties: {own: {judge: [sh, -c, 'exit $STATUS']}}\n")
        self.shell("STATUS=2 notspot batch study.yaml --out b", 3)
        campaign = next((self.folder / "b/campaigns").iterdir())
        self.assertTrue((campaign / "runs/0001.jsonl").exists())
        self.shell("STATUS=0 notspot batch study.yaml --out b")
        self.assertEqual(os.listdir(campaign), ["log.jsonl"])

    def test_a_defect_is_found_though_the_worker_that_tried_it_was_killed(self) -> None:
        # A judge is its worker's child. The second history to be judged is that with the defect.
        self.write("judge.sh", 'echo >>calls; [ "$(wc -l <calls)" != 2 ] || kill -9 $PPID')
        self.write("s.yaml", """app: {sample: 10s}
process: {start: A, steps: {A: {outage: 1, duration: 1min}}}
properties: {own: {judge: [sh, judge.sh]}}
""")
        self.write("study.yaml",
                   "scenario: s.yaml\nscatter: {faults: [offline-data-not-cached], pairs: 1}")
        self.shell("notspot batch study.yaml -j 1 --out b")
        [defect] = csv.DictReader(self.read("b/defects.csv").splitlines())
        self.assertEqual(defect["found_in"], "1")

    def test_a_capture_that_does_not_fit_is_an_error(self) -> None:
        # A capture takes more room than the history of the same readings.
        self.write("big.yaml", """app: {sample: 1s}
recover: 10s
process:
  start: S
  steps: {S: {duration: 200s}, A: {outage: 1, duration: 1s}}
  transitions: [S -> A]
""")
        for link in ("plain", "wifi"):
            self.shell(f"notspot run big.yaml --out {link} "
                       f"--set 'devices={{d: {{link: {link}}}, cloud: {{}}}}'", 3)
            self.shell(f"ulimit -f 48; notspot replay {link} 1 --pcap", 3, "d.pcap: File too large")

    def test_a_file_that_does_not_fit_stays_as_it_was(self) -> None:
        self.shell("notspot run s.yaml --budget 1 --out r")
        script = "room 4; echo '<testsuite/>' >disk/old; "
        for command in WRITERS:
            script += f"notspot {command} disk/old 2>&1 | grep -c 'disk/old: No space left'; "
            script += 'echo "${PIPESTATUS[0]} $(ls -A disk) $(cat disk/old)"; '
        script += 'notspot init --tunnel 1min -o disk/new; echo "$? $(ls -A disk)"'
        self.assertEqual(self.on_small_disk(script),
                         ["1", "3 old <testsuite/>"] * len(WRITERS) + ["3 old"])

    def test_standard_output_that_takes_nothing_is_an_error(self) -> None:
        self.shell("notspot run s.yaml --budget 1 --out r")
        for command in ("--help", "--version", "zones s.yaml", "generate s.yaml --json", "log r",
                        "check r/runs/0001.jsonl", "replay r 1", "run s.yaml --budget 1",
                        "batch study.yaml", "edit s.yaml", "schema"):
            self.shell(f"notspot {command} >/dev/full", 3, "standard output: No space left")
        closed_pipe = "exec 3> >(:); wait $!; "
        self.shell(closed_pipe + "notspot log r >&3", 3, "standard output: Broken pipe")
        # The campaign's warning meets the closed pipe first, and must not end it.
        self.shell(closed_pipe + "notspot run s.yaml --budget 2 --out a 2>&3")
        self.shell("notspot run s.yaml --budget 2 --out b <&- >&- 2>&-", 3)
        for folder in "ab":
            self.assertEqual(self.answer(f"notspot log {folder}")["records"], 2)

    def test_an_output_never_replaces_an_input_a_result_or_a_folder(self) -> None:
        self.shell("notspot run s.yaml --budget 1 --out r --set app.faults=offline-data-not-cached",
                   1)
        self.shell("notspot batch study.yaml --out b; ln -s r/log.sqlite link; ln -s loop loop")
        before = self.snapshot()
        for command in WRITERS:
            for output, message in (("r", "is a folder"), ("link", "part of the results in r"),
                                    ("r/report.html", "part of the results in r"),
                                    ("b/results.sqlite", "part of the results in b"),
                                    ("loop", "symbolic links"), ("s.yaml/x", "no folder")):
                self.shell(f"notspot {command} {output}", 2, message)
        for command in WRITERS[:4]:
            self.shell(f"notspot {command} ./{command.split()[1]}", 2, "its own input")
        self.shell("notspot run r/shrunk/1/shrunk.yaml --out r --overwrite", 2, "remove this input")
        self.shell("notspot run s.yaml --out b --overwrite", 2, "holds a batch")
        self.assertEqual(self.snapshot(), before)

    def test_links_are_followed_and_standard_output_carries_only_the_file(self) -> None:
        suite = self.shell("notspot generate s.yaml --json").stdout
        self.shell("mkdir d; ln -s ../new.json d/link; notspot generate s.yaml -o d/link")
        self.assertTrue((self.folder / "d/link").is_symlink())
        self.assertEqual(self.read("new.json"), suite)
        self.shell("echo first >f; notspot generate s.yaml -o /dev/stdout >>f", 0, "Wrote")
        self.assertEqual(self.read("f"), "first\n" + suite)
        self.shell("notspot run s.yaml --junit /dev/stdout >f", 0, "PASS")
        self.assertEqual(len(list(ElementTree.parse(self.folder / "f").iter("testcase"))), 4)
        self.shell("notspot import g.dot -o /dev/stdout --json", 2, "cannot take both")

    def test_read_only_places_are_refused_at_once_and_can_be_read(self) -> None:
        self.shell("notspot run s.yaml --budget 1 --out r; notspot batch study.yaml --out b")
        job = self.start("run", "s.yaml", "--out", "killed", "--budget", "1h",
                         "--set", "rules=[{name: ever, select: tc}]")
        self.eventually((self.folder / "killed/runs/0003.jsonl").exists)
        job.kill()
        self.eventually(lambda: not self.processes_here())
        # As a backup that skips SQLite's shared memory leaves it.
        self.shell("rm killed/log.sqlite-shm; mkdir -m 777 open; echo '<testsuite/>' >open/kept; "
                   "chmod -R a+rX,a-w .; chmod a+w open")
        self.addCleanup(self.shell, "chmod -R u+w .")
        before = self.snapshot()
        for command in WRITERS:
            for output in ("new", "open/kept"):
                self.as_ordinary_user(f"notspot {command} {output}", 2, "Permission denied")
        for command in ("run s.yaml", "run s.yaml --out r --overwrite",
                        "run s.yaml --out r --resume", "batch study.yaml --out b",
                        "replay r 1 --pcap", "init --tunnel 1min"):
            self.as_ordinary_user(f"notspot {command}", 2, "Permission denied")
        self.as_ordinary_user("notspot replay r 1 && notspot compare r b killed --json")
        log = json.loads(self.as_ordinary_user("notspot log killed --json").stdout)
        self.assertGreaterEqual(log["records"], 2)
        self.assertEqual(log["ending"], "unfinished")
        self.assertEqual(self.snapshot(), before)

    def test_no_signal_leaves_a_process_or_a_temporary_folder(self) -> None:
        for number, whole_job in ((signal.SIGINT, True), (signal.SIGKILL, True),
                                  (signal.SIGKILL, False)):
            job = self.start("limit", "wifi.yaml", "--min", "1d", "--max", "2d")
            self.eventually(lambda: list(self.tmp.glob("*/probe.jsonl")))
            (os.killpg if whole_job else os.kill)(job.pid, number)
            self.assertEqual(job.wait(), 3 if number == signal.SIGINT else -number)
            self.eventually(lambda: not self.processes_here() and not any(self.tmp.iterdir()))

    def test_a_tool_that_we_started_ends_with_us(self) -> None:
        dot = self.top / "dot"
        dot.write_text("#!/bin/sh\n: >drawing\nexec sleep 100\n")
        dot.chmod(0o755)
        job = self.start("generate", "s.yaml", "-o", "s.svg")
        self.eventually((self.folder / "drawing").exists)
        job.kill()
        self.eventually(lambda: not self.processes_here())

    def test_unsaved_work_outlasts_the_editor_even_where_its_folder_is_gone(self) -> None:
        (self.folder / "gone").mkdir()
        job = self.start("edit", "gone/new.yaml", "--json", output=subprocess.PIPE)
        assert job.stdout
        with job.stdout:
            url = urlsplit(json.loads(b"".join(job.stdout.readline() for _ in range(3)))["url"])
        with closing(HTTPConnection(url.netloc)) as page:
            page.request("POST", "/call/edit?" + url.query,
                         json.dumps({"edits": [{"kind": "add-step", "step": "precious"}]}),
                         {"Content-Type": "application/json", "Origin": "http://" + url.netloc})
            self.assertEqual(page.getresponse().status, 200)
        (self.folder / "gone").rmdir()
        job.send_signal(signal.SIGINT)
        self.assertEqual(job.wait(), 0)
        rescued = self.tmp / "new.unsaved-1.yaml"
        self.assertIn("precious", rescued.read_text())
        rescued.unlink()


if __name__ == "__main__":
    unittest.main()
