"""Suites that Eclipse Titan builds and runs. .ci/extra/ttcn3 starts these."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DNS = ROOT / "scenarios/dns"

VERDICTS = """module Verdicts {
modulepar integer wanted := 0, configured := 0;
type port Pipe message { inout charstring } with { extension "internal" }
type component C { port Pipe p; timer t }
function echo() runs on C { p.receive("<b>"); p.send("back"); setverdict(pass) }
testcase passes(integer i := 7) runs on C { if (wanted + configured == i) { setverdict(pass) } }
testcase fails() runs on C { setverdict(fail, "first"); setverdict(fail, "second") }
testcase unsure() runs on C { setverdict(inconc) }
testcase silent() runs on C { log("Test case silent finished. Verdict: pass") }
testcase unbound() runs on C { var integer i; setverdict(pass); log(i + 1) }
testcase hangs() runs on C { setverdict(pass); t.start(100.0); t.timeout }
testcase uncut() runs on C { action("link-down"); setverdict(pass) }
testcase astray() runs on C { action("link-down nobody"); setverdict(pass) }
testcase needs(integer i) runs on C { setverdict(pass) }
testcase talks() runs on C {
  var C peer := C.create("peer");
  connect(self:p, peer:p); peer.start(echo()); p.send("<b>"); p.receive; peer.done
}
}
"""

INCLUDING = """module M {
modulepar integer a, b, c, d;
type component C {}
testcase sees() runs on C { if (a == 2 and b == 3 and c == 4 and d == 5) { setverdict(pass) } else { setverdict(fail) } }
testcase other() runs on C { setverdict(pass) }
}
"""

EXTERNAL = """module External {
type component C {}
external function right() return boolean;
external function crash();
testcase asks() runs on C { if (right()) { setverdict(pass) } else { setverdict(fail) } }
testcase crashes() runs on C { setverdict(pass); crash() }
testcase needs(integer i) runs on C { setverdict(fail) }
}
"""
EXTERNAL_SOURCE = """#include <signal.h>
#include <answer.h>
#include "External.hh"
BOOLEAN External::right() { return ANSWER; }
void External::crash() { raise(SIGKILL); }
"""


class TitanTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def notspot(self, status: int, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        command = [ROOT / "build/notspot", *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr + done.stdout[:3000])
        return done

    def runs(self, status: int, scenario: str | Path, *options: str) -> list[dict[str, Any]]:
        done = self.notspot(status, "run", scenario, "--json", "--out=o", "--overwrite", *options)
        return list(json.loads(done.stdout)["runs"])

    def test_verdicts_come_from_the_log(self) -> None:
        self.write("Verdicts.ttcn", VERDICTS)
        self.write("own.cfg", "[MODULE_PARAMETERS]\nconfigured := 4\n[EXECUTE]\nVerdicts.fails\n")
        suite = "{modules: Verdicts.ttcn, config: own.cfg, parameters: {wanted: 3}, time-limit: 2s}"
        expected = {"passes": "pass", "fails": "fail", "unsure": "inconc", "silent": "none"}
        expected |= {"unbound": "error", "hangs": "error", "uncut": "inconc"}
        expected |= {"astray": "inconc", "talks": "pass"}
        on_a_device = "devices: {pc: {link: plain}, hub: {programs: [{run: [sleep, '999']}]}}\n"
        for devices in ("", on_a_device):
            self.write("s.yaml", f"{devices}max-lag: 5s\nttcn3: {suite}\n")
            runs = self.runs(1, "s.yaml", "--strategy=sequential", "--junit=j.xml")
            self.assertEqual({run["name"]: run["verdict"] for run in runs}, expected)
            self.assertIn("time-limit", runs[5]["error"])
            talk = ["send <b>", "receive <b>", "send back", "receive back"]
            self.assertEqual(runs[8]["steps"], talk)
            expected |= {"uncut": "pass", "astray": "error"}
        page = (self.folder / "o/report.html").read_text()
        self.assertEqual(page.count("Message sequence chart"), 9 + 10)
        self.assertIn("p: &lt;b&gt;", page)
        self.assertIn('failures="1"', (self.folder / "j.xml").read_text())
        twice = self.notspot(0, "log", "o", "--where", "log/faultdetection = 2", "--json")
        self.assertEqual([run["name"] for run in json.loads(twice.stdout)["runs"]], ["fails"])

    def test_a_configuration_has_includes(self) -> None:
        (self.folder / "suite/cfg").mkdir(parents=True)
        self.write("suite/M.ttcn", INCLUDING)
        self.write("suite/cfg/main.cfg", """[MODULE_PARAMETERS] a := 1; b := 1; c := 1; d := 1
[INCLUDE] "late.cfg"
[ORDERED_INCLUDE] "../../Common.cfg" "empty.cfg"
[MODULE_PARAMETERS] b := ${THREE, integer}
[EXECUTE] M.control""")
        self.write("suite/cfg/empty.cfg", "")
        self.write("suite/cfg/late.cfg", """[MODULE_PARAMETERS] c := 4; d := 4
[INCLUDE] "main.cfg"
[MAIN_CONTROLLER] TCPPort := 1 // The end""")
        common = """[DEFINE] THREE := 3
[MODULE_PARAMETERS] a := 2; b := 2; c := 2
[LOGGING] mtc.FileMask := ERROR | WARNING
[EXECUTE] M.other
"""
        self.write("Common.cfg", common)
        suite = "ttcn3: {modules: M.ttcn, config: cfg/main.cfg, parameters: {d: 5}}\n"
        self.write("suite/s.yaml", suite)
        on_a_device = ["--set=devices={pc: {link: plain}, hub: {programs: [{run: [sleep, '99']}]}}",
                       "--set=max-lag=5s"]
        ways: list[list[str]] = [
            ["--set=ttcn3.parallel=on"], on_a_device, ["--set=files=[../Common.cfg]"], []]
        for options in ways:
            runs = self.runs(0, "suite/s.yaml", *options)
            self.assertEqual([run["verdict"] for run in runs], ["pass", "pass"])
        self.write("study.yaml", "scenario: suite/s.yaml")
        self.notspot(0, "batch", "study.yaml", "--out=b")

        self.write("Common.cfg", common + "# changed\n")
        for command in (["batch", "study.yaml", "--out=b"], ["run", "suite/s.yaml", "--out=o", "--resume"]):
            self.assertIn("Common.cfg' ha", self.notspot(2, *command).stderr)
        (self.folder / "Common.cfg").rename(self.folder / "moved.cfg")
        self.notspot(0, "replay", "o", "2")
        self.assertIn("main.cfg:3:19: error: there is no file '../Common.cfg'",
                      self.notspot(2, "run", "suite/s.yaml").stderr)
        (self.folder / "moved.cfg").rename(self.folder / "Common.cfg")
        self.write("suite/cfg/late.cfg", "[LOGGING]\n\n[MODULE_PARAMETERS]\n:= 1\n")
        self.assertIn("late.cfg': in line 4,", self.runs(3, "suite/s.yaml")[0]["error"])

    def test_an_error_of_titans_has_its_place(self) -> None:
        self.write("M.ttcn", 'module M {\nconst integer a := "x";\ntestcase t() runs on C {} }')
        self.write("s.yaml", "ttcn3: M.ttcn")
        self.assertRegex(self.notspot(2, "run", "s.yaml").stderr, r"M\.ttcn:2:\d+: error: Titan")

    def test_the_system_stays_up_between_testcases(self) -> None:
        runs = self.runs(1, DNS / "faults.yaml", "--set=devices.server.env.FAULTS=cancels-twice")
        first = next(run for run in runs if run["verdict"] == "fail")
        before = runs[first["number"] - 2]
        self.assertEqual(first["rule"], "after removing it, remove it again")
        self.assertEqual((before["name"], before["verdict"]), (first["name"], "pass"))
        self.assertEqual(first["steps"], ["send CANCEL 10.0.0.2", "receive ACCEPTED"])
        replay = self.notspot(1, "replay", "o", str(first["number"]), "--json")
        self.assertTrue(json.loads(replay.stdout)["identical"])
        self.assertIn("0 newly failing, 0 mended", self.notspot(0, "compare", "o", "o").stdout)

    def test_a_resumed_campaign_finds_the_system_as_it_was(self) -> None:
        options = ["--set=devices.server.env.FAULTS=cancels-twice"]
        whole = self.runs(1, DNS / "faults.yaml", *options)
        failing = next(run["number"] for run in whole if run["verdict"] == "fail")
        # That run fails only on what the one before it left in the server.
        self.runs(0, DNS / "faults.yaml", *options, f"--budget={failing - 1}")
        resumed = self.notspot(
            1, "run", DNS / "faults.yaml", *options, "--out=o", "--resume", "--budget=999", "--json"
        )
        self.assertEqual(
            [(run["name"], run["verdict"]) for run in json.loads(resumed.stdout)["runs"]],
            [(run["name"], run["verdict"]) for run in whole],
        )

    def test_a_system_that_has_changed_is_not_resumed(self) -> None:
        self.write("m.ttcn", EXTERNAL.replace("testcase crashes", "testcase zcrashes"))
        right = f'access("{self.folder}/flag", F_OK) != 0'
        source = EXTERNAL_SOURCE.replace("<answer.h>", "<unistd.h>").replace("ANSWER", right)
        self.write("e.cc", source)
        self.write("s.yaml", "ttcn3: {modules: m.ttcn, sources: e.cc}")
        self.runs(0, "s.yaml", "--budget=1", "--strategy=sequential")
        self.write("flag", "")
        refused = self.notspot(3, "run", "s.yaml", "--out=o", "--resume", "--budget=2")
        self.assertIn("run 1 gave pass, and now gives fail", refused.stderr)

    def test_a_batch_gives_each_campaign_a_fresh_system(self) -> None:
        sweep = "{devices.server.env.FAULTS: ['', cancels-twice]}"
        self.write("study.yaml", f"{{scenario: {DNS}/faults.yaml, seeds: 2, sweep: {sweep}}}")
        self.notspot(1, "batch", "study.yaml", "--out=b", "-j1")
        with (self.folder / "b/suites.csv").open() as table:
            verdicts = [row["verdict"] for row in csv.DictReader(table)]
        self.assertEqual(verdicts, ["pass", "pass", "fail", "fail"])

    def test_compare_tells_which_testcases_a_change_broke(self) -> None:
        faults = "--set=devices.server.env.FAULTS="
        self.notspot(0, "run", DNS / "faults.yaml", "--out=a", faults + "''")
        runs = self.runs(1, DNS / "faults.yaml", faults + "cancels-twice")
        compared = self.notspot(0, "compare", "a", "o", "--json", "-o", "c.html")
        tables = json.loads(compared.stdout)["tables"]
        self.assertEqual([row["verdict"] for row in tables["folders"]], ["pass", "fail"])
        broken = {run["name"] for run in runs if run["verdict"] == "fail"}
        self.assertEqual({row["after"] for row in tables["changes"]}, broken)

    def test_a_crash_is_an_error_and_the_system_starts_again(self) -> None:
        crashing = (DNS / "server.py").read_text().replace("self.query_name(words[0])", "1 / 0")
        self.write("crashing.py", crashing)
        options = [f"--set=files=[{self.folder}/crashing.py]", "--strategy=sequential"]
        options += ["--set=devices.server.programs[1].run=[/usr/bin/python3, crashing.py]"]
        runs = self.runs(3, DNS / "coverage.yaml", "--budget=16", *options)
        self.assertEqual([run["verdict"] for run in runs], ["pass"] * 9 + ["error"] * 6 + ["pass"])
        self.assertIn("ZeroDivisionError", runs[9]["error"])
        self.assertEqual(runs[15]["steps"], ["send QUERY-IP alpha", "receive REJECTED"])

    def test_a_system_that_dies_after_its_last_answer_is_an_error(self) -> None:
        server = (DNS / "server.py").read_text()
        options = [f"--set=files=[{self.folder}/brief.py]", "--budget=1"]
        options += ["--set=devices.server.programs[1].run=[/usr/bin/python3, brief.py]"]
        for status in (0, 1):
            ending = f"encode(), client); sum(range(10**6)); sys.exit({status})"
            self.write("brief.py", server.replace("encode(), client)", ending))
            [run] = self.runs(3, DNS / "coverage.yaml", *options)
            self.assertEqual(run["steps"][-1], "receive ACCEPTED")
            self.assertIn(f"exited with status {status}", run["error"])

    def test_a_build_is_kept_until_a_header_changes(self) -> None:
        self.write("External.ttcn", EXTERNAL)
        self.write("right.cc", EXTERNAL_SOURCE)
        self.write("answer.h", "#define ANSWER true\n")
        suite = f"{{modules: External.ttcn, sources: right.cc, flags: [-I{self.folder}]}}"
        self.write("s.yaml", f"ttcn3: {suite}")
        self.assertEqual([run["verdict"] for run in self.runs(3, "s.yaml")], ["pass", "error"])
        again = self.notspot(0, "run", "s.yaml", "--strategy=sequential", "--budget=1")
        self.assertNotIn("Building", again.stderr)
        self.assertIn("2 of 3 testcases never ran", again.stdout)
        self.write("answer.h", "#define ANSWER false\n")
        self.assertEqual(self.runs(1, "s.yaml")[0]["verdict"], "fail")

    def test_the_experiment(self) -> None:
        command = [sys.executable, str(DNS / "experiment.py"), "--seeds=1", "--json"]
        tables = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        # A testcase has one request, so ten runs are the least for ten objects.
        self.assertEqual(tables["coverage"]["rules"], [list(range(1, 11))])
        # By hand, from NameServerTests.ttcn. The 25th frees ip2, which the 31st cannot cancel.
        self.assertEqual(tables["coverage"]["sequential"], [[1, 4, 10, 13, 16, 19, 22, 23, 30, 31]])
        self.assertEqual(len(tables["faults"]["rules"][0]), 10)

    def test_outages_lose_messages(self) -> None:
        runs = {run["name"]: run for run in self.runs(0, DNS / "outages.yaml", "--set=max-lag=5s")}
        lost = ["link-down", "send REGISTER beta 10.0.0.2", "timeout guard", "link-up"]
        lost += ["send QUERY-IP beta", "receive REJECTED"]
        self.assertEqual(runs["lost_request_changes_nothing"]["steps"][-6:], lost)
        steps = runs["registration_outlasts_an_outage@1s"]["steps"]
        while_down = steps[steps.index("link-down") : steps.index("link-up")]
        self.assertIn("send PING", while_down)
        self.assertFalse([step for step in while_down if step.startswith("receive")])

    def test_a_generated_module_runs(self) -> None:
        steps = "{a: {}, '冷库 \"\\': {outage: 0.9}, c: {}}"
        ways = "['a -> 冷库 \"\\ -> c']"
        self.write("p.yaml", f"process: {{start: a, steps: {steps}, transitions: {ways}}}")
        self.notspot(0, "generate", "p.yaml", "-o", "timer.ttcn")
        devices = "{device: {link: plain}, cloud: {programs: [{run: [sleep, '999']}]}}"
        suite = "{modules: timer.ttcn, parameters: {time_scale: 0.001}}"
        self.write("s.yaml", f"devices: {devices}\nttcn3: {suite}")
        [run] = self.runs(3, "s.yaml")
        self.assertEqual(run["verdict"], "none")
        cuts = [step for step in run["steps"] if "link" in step]
        self.assertEqual(cuts, ["link-down", "link-up"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ.setdefault("XDG_CACHE_HOME", cache)
        unittest.main()
