"""Names that mean something to a spreadsheet, a browser, a shell or a terminal stay text."""

import base64
import csv
import io
import json
import re
import sqlite3
import unittest
from contextlib import closing
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

from place import PlaceTest

ODD = """<script>x</script>"; drop table log;-- ' $(:>ran) `:>ran` \\N #%&_{}~^ ]]> */"""
SCENARIO, DEVICE, BACK_END = "=cmd() " + ODD, "../../../x", "@SUM(1) " + ODD
STEPS = ["-rf", "=cmd()", ODD, "+1+1 ../x"]
TRANSITION, RULE, PROGRAM = "=way " + ODD, "=rule " + ODD, "../../../../p " + ODD
# A name in a scenario cannot hold a control character, but a file's can.
FILE = "-\x1b]0;title\x07\x1b[2J $(:>ran) <script>x' "


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.text = ""
        self.downloads: dict[str, str] = {}
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if "download" in given:
            kind, content = given["href"].split(",", 1)
            self.downloads[given["download"]] = (
                base64.b64decode(content).decode() if kind.endswith("base64") else unquote(content))

    def handle_data(self, data: str) -> None:
        self.text += data


class OddNamesTest(PlaceTest):
    def notspot(self, *arguments: str, status: int = 0) -> str:
        result = self.execute(["notspot", *arguments], status)
        self.assertNotRegex(result.stdout + result.stderr, "[\x00-\x09\x0b-\x1f]", arguments)
        return result.stdout

    def follow_advice(self, output: str, count: int, status: int) -> None:
        commands = re.findall(r"notspot (?:replay|run|zones|compare|generate) .*", output)
        self.assertGreaterEqual(len(commands), count, output)
        for command in set(commands):
            self.shell(command, status)

    def cells_of(self, text: str) -> set[str]:
        rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))
        self.assertEqual(len({len(row) for row in rows}), 1)
        cells = {cell for row in rows for cell in row}
        for cell in cells:
            self.assertNotRegex(cell, r"^\s*(?![-+][\d.e-]+$)[=+@-]")
        return {cell.removeprefix("'") for cell in cells}

    def page(self, name: str) -> Page:
        html = self.read(name)
        self.assertNotIn("<script>x", html)
        self.assertNotIn("\x1b", html)
        return Page(html)

    def scenario(self, **more: object) -> str:
        first, second, third, last = STEPS
        return json.dumps({
            "name": SCENARIO,
            "devices": {DEVICE: {"link": "plain"}, BACK_END: {}},
            "process": {
                "start": first,
                "steps": {first: {}, second: {"outage": 1}, third: {"outage": 1}, last: {}},
                "transitions": [{"from": first, "to": second, "id": TRANSITION, "label": ODD},
                                {"from": second, "to": third}, {"from": third, "to": last}]},
            "app": {"sample": "10s", "faults": ["offline-data-not-cached"]},
            "rules": [{"name": RULE, "select": "not (tc/id = {log}:log/name)"}],
            **more})

    def test_names_stay_text_everywhere(self) -> None:
        file, out = f"./{FILE}.yaml", f"{FILE}out"
        self.write(file, self.scenario())
        with self.subTest("suites"):
            self.check_suites(file)
        with self.subTest("campaign"):
            self.check_campaign(file, out)
        with self.subTest("batch"):
            self.check_batch(out)
        with self.subTest("a scenario that is named after its file"):
            self.write(file, self.scenario().replace(f'"name": {json.dumps(SCENARIO)}, ', ""))
            for command in (["zones"], ["generate"], ["verify", "suite.json"]):
                self.notspot(command[0], file, *command[1:])
            self.notspot("run", file, "--out", "unnamed", "--no-shrink", "--junit=j.xml", status=1)
            self.assertIn("<script>x", self.page("unnamed/report.html").text)
            ElementTree.parse(self.folder / "j.xml")
        with self.subTest("programs"):
            self.check_programs()
        self.assertEqual(list(self.top.rglob("ran")), [])
        self.assertEqual({entry.name for entry in self.top.iterdir()}, {"notspot", "tmp", "work"})
        for entry in [*(self.folder / out).rglob("*"), *(self.folder / "real").rglob("*")]:
            self.assertRegex(entry.name, r"^\w[\w.-]*$")

    def test_svg_is_well_formed_for_any_name(self) -> None:
        names = ["a\u202eb\ufffe", "\uffff", "&#0; &x; &amp;", "--> <!-- --", "</title>]]>", "\\"]
        self.write("s.yaml", json.dumps({
            "name": names[0], "devices": {names[0]: {"link": "plain"}, "cloud": {}},
            "process": {"start": "a",
                        "steps": {"a": {}} | {name: {"outage": 1} for name in names},
                        "transitions": [{"from": a, "to": b, "id": b, "label": b}
                                        for a, b in zip(["a", *names], names)]},
            "app": {"sample": "10s", "faults": ["offline-data-not-cached"]}}))
        faults = {names[0]: ["offline-data-not-cached"], "ok": []}
        self.write("study.yaml", json.dumps({
            "name": names[0], "scenario": "s.yaml",
            "sweep": {"app.faults": faults, "name": names[:2],
                      "criterion": ["each-border-once", "all-border-pairs"]}}))
        self.notspot("batch", "study.yaml", "--out=b", status=1)
        self.notspot("compare", "b", "-o", "c.html")
        downloads = [text for name, text in self.page("c.html").downloads.items()
                     if name.endswith("svg")]
        inline = re.findall(r"<svg.*?</svg>", self.read("c.html"), re.S)
        for drawings in (downloads, inline, [self.notspot("generate", "s.yaml", "--format=svg")]):
            words = "".join("".join(ElementTree.fromstring(svg).itertext()) for svg in drawings)
            self.assertIn("a\u202eb\ufffd", words)
        for name in names[2:]:
            self.assertIn(name, words)
        ElementTree.fromstring(self.notspot("generate", "s.yaml", "--format=xml"))

    def check_suites(self, file: str) -> None:
        self.assertIn(ODD, self.notspot("zones", file))
        for extension in ("json", "csv", "xml", "dot", "svg", "ttcn", "txt"):
            self.notspot("generate", file, "-o", "suite." + extension)
        self.notspot("verify", file, "suite.json")
        self.assertLessEqual({*STEPS, DEVICE, TRANSITION}, self.cells_of(self.read("suite.csv")))
        xml = ElementTree.parse(self.folder / "suite.xml")
        self.assertLessEqual(set(STEPS), {text for node in xml.iter()
                                          for text in (node.text, *node.attrib.values())})
        self.assertIn(ODD[:40], self.page("suite.svg").text)
        # TTCN-3 doubles a quotation mark, and Titan a backslash.
        doubled = ODD.replace('"', '""').replace("\\", "\\\\")
        self.assertIn(f'"{doubled}"', self.read("suite.ttcn"))
        trees = json.loads(self.notspot("import", "suite.ttcn", "-o", "trees.xml", "--json"))
        self.assertEqual((trees["testcases"], trees["warnings"]), (1, []))
        self.follow_advice(self.notspot("import", "suite.dot", f"--out={FILE}back.yaml"), 1, 0)
        back = json.loads(self.notspot("generate", f"./{FILE}back.yaml", "--json"))
        self.assertEqual(back["tests"][0]["steps"], STEPS)

    def check_campaign(self, file: str, out: str) -> None:
        summary = self.notspot("run", file, f"--out={out}", "--pcap", "--explain", "--junit=j.xml",
                               status=1)
        self.follow_advice(summary, 2, 1)
        folder = "./" + out
        self.assertIn(SCENARIO, self.page(f"{out}/report.html").text)
        junit = ElementTree.parse(self.folder / "j.xml")
        self.assertIn(SCENARIO, [suite.get("name") for suite in junit.iter("testsuite")])
        log = ElementTree.fromstring(self.notspot("log", folder, "--xml"))
        self.assertEqual(log.findtext("log/rule"), RULE)
        with closing(sqlite3.connect(self.folder / out / "log.sqlite")) as database:
            self.assertEqual(database.execute("SELECT rule FROM log").fetchall(), [(RULE,)])
        self.notspot("log", folder, "--explain")
        self.notspot("check", f"{folder}/runs/0001.jsonl", "--scenario", file, status=1)
        self.notspot("replay", folder, "1", f"--out={FILE}replay", status=1)
        self.notspot("run", file, f"--out={out}", status=2)
        self.follow_advice(self.notspot("learn", folder, f"--out={FILE}learned.yaml"), 1, 0)

    def check_batch(self, out: str) -> None:
        self.write("=cmd().yaml", self.scenario())
        self.write("study.yaml", json.dumps(
            {"name": SCENARIO, "scenario": "=cmd().yaml", "seeds": 1,
             "sweep": {"name": STEPS[:3]}}))
        self.follow_advice(self.notspot("batch", "study.yaml", f"--out={FILE}b", status=1), 1, 0)
        self.assertLessEqual({*STEPS[:3], RULE}, self.cells_of(self.read(f"{FILE}b/runs.csv")))
        with closing(sqlite3.connect(self.folder / f"{FILE}b/results.sqlite")) as database:
            self.assertEqual(database.execute("SELECT rule FROM runs").fetchall(), [(RULE,)] * 3)
        self.notspot("compare", f"./{FILE}b", "./" + out, "-o", "c.html")
        page = self.page("c.html")
        tables = [self.cells_of(text) for name, text in page.downloads.items()
                  if name.endswith("csv")]
        self.assertTrue(any(ODD in cells for cells in tables))
        latex = "".join(text for name, text in page.downloads.items() if name.endswith("tex"))
        self.assertIn(r"\textbackslash{}N \#\%\&\_\{\}\textasciitilde{}\textasciicircum{}", latex)
        self.assertNotRegex(latex, r"(?<!\\)[#$_~^]")

    def check_programs(self) -> None:
        event = json.dumps({"event": "produced", "id": FILE + ODD})
        script = 'printf "%s\\n" "$0"; printf "%s\\n" "$1" >&2; sleep 0.3; exit 7'
        program = {"name": PROGRAM, "run": ["sh", "-c", script, event, FILE]}
        scenario = json.loads(self.scenario(recover="1s", **{"max-lag": "1min"}))
        del scenario["app"]
        scenario["devices"][DEVICE]["programs"] = [program]
        for step in scenario["process"]["steps"].values():
            step["duration"] = "500ms"
        self.write("real.yaml", json.dumps(scenario))
        summary = self.notspot("run", "real.yaml", "--out", "real", "--junit", "j.xml", status=1)
        self.assertIn("../../../../p", summary)
        self.assertIn(PROGRAM, self.page("real/report.html").text)
        ElementTree.parse(self.folder / "j.xml")
        [kept] = (self.folder / "real/runs/0001/programs").glob("*.stdout")
        self.assertEqual(kept.read_text(), event + "\n")


if __name__ == "__main__":
    unittest.main()
