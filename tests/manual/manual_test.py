"""Holds the manual to the program: its links, options, commands, YAML and guide."""

import os
import re
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from pages import PAGES, ROOT, Example, anchors, examples, fenced, links

NOTSPOT = Path(os.environ.get("NOTSPOT", ROOT / "build" / "notspot")).resolve()
GUIDE = ROOT / "docs" / "your-own-program.md"

# What the pages take the reader to have.
BARE_MODEL = """\
app: {sample: 30s}
process:
  start: dock
  steps: {dock: {}, freezer: {outage: 0.9}, aisle: {}, yard: {}, lift: {outage: 0.9}, park: {}}
  transitions: [dock -> freezer -> aisle -> yard -> lift -> park]
"""
GPX = """<gpx><trk><trkseg>
<trkpt lat="45" lon="13"><time>2024-03-21T08:00:00Z</time></trkpt>
<trkpt lat="45.001" lon="13"><time>2024-03-21T08:30:00Z</time></trkpt>
</trkseg></trk></gpx>"""
READERS_FILES = {
    **dict.fromkeys(["model.yaml", "s.yaml", "warehouse.yaml"], BARE_MODEL),
    **dict.fromkeys(["yard.gpx", "tour.gpx"], GPX),
    **dict.fromkeys(["drive.up", "drive.down"], "1\n900\n1000000\n"),
    "grid.ns_movements": "".join(f"$node_({n}) set X_ {n}\n" for n in range(10)),
    "study.yaml": "{scenario: s.yaml, seeds: 2}",
    "march.csv": "trip,time,step,online\n1,0,dock,1\n1,9,yard,1\n1,20,lift,1\n1,30,park,1\n"
    "2,0,dock,1\n2,9,freezer,0\n2,20,aisle,0\n2,30,yard,1\n2,40,lift,1\n2,50,park,1\n",
    "Library.ttcn": "module Library { type port P message { inout charstring } }",
    "Tests.ttcn": "module Tests { testcase t() runs on C { alt { [] p.receive {} } } }",
}
READERS_COMMANDS = {
    "checks.md": "notspot run s.yaml --out r && cp r/runs/0001.jsonl history.jsonl",
    "compare.md": "for d in results before after; do notspot run s.yaml --out $d; done",
}

# A synopsis, and what needs a browser, a shell, a package or a cluster: .ci/extra/ runs those.
NOT_RUN = re.compile(
    r" [A-Z]{3,}\b|^\./dev (test|build|guest|install|package)| (edit|completion|manual) "
    r"|/usr/share|scenarios/dns/|--slurm"
)

# A page's YAML is often a part of a scenario. These make it whole.
AROUND_A_PART = {
    "events": "devices:\n truck:\n  link: plain\n  programs:\n  - run: [sh]\n",
    "trace": "devices:\n truck:\n  link:\n    kind: plain\n",
}
SOME_PROCESS = "process: {start: a, steps: {a: {outage: 1}}}\n"
SOME_DEVICES = "devices: {truck: {link: plain, programs: [{name: sensor, run: [sh]}]}}\n"


def whole_scenario(part: str) -> str:
    keys = re.findall(r"^([\w-]+):", part, re.M)
    if keys[0] in AROUND_A_PART:
        part = AROUND_A_PART[keys[0]] + textwrap.indent(part, "    ")
    if "process" not in keys:
        return part + SOME_PROCESS
    if "  start:" not in part:
        part = re.sub(r"  steps:\n +(\w+)", r"  start: \1\n\g<0>", part)
    return part if "devices" in keys or "app" in keys else part + SOME_DEVICES


@contextmanager
def readers_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "scenarios", folder / "scenarios")
        for file, text in READERS_FILES.items():
            (folder / file).write_text(text)
        yield folder


def shell(command: str, folder: Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env={**os.environ, "PATH": f"{NOTSPOT.parent}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )


def cut_short(command: str) -> str:
    """Other tests run the shipped scenarios and studies to their ends."""
    command = re.sub(r"^\./dev ", "notspot ", re.sub(r"\s+# .*", "", command))
    if command.startswith("notspot run") and not re.search("--budget|--fail-fast|--resume", command):
        return command + " --budget 1 --no-shrink"
    if command.startswith("notspot batch scenarios/") and "--dry-run" not in command:
        return command + " --dry-run"
    return command


def words(text: str) -> str:
    return " ".join(text.split())


class Manual(unittest.TestCase):
    def succeed(self, command: str, folder: Path) -> str:
        result = shell(command, folder)
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}")
        return result.stdout

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for link in links(page):
                with self.subTest(page=page.name, link=link):
                    file, _, anchor = link.partition("#")
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
        for page in PAGES[1:]:
            self.assertIn(f"docs/{page.name}", links(PAGES[0]))

    def test_every_command_and_option_is_described(self) -> None:
        manual = "\n".join(page.read_text() for page in PAGES)
        listing = self.succeed("notspot --help", ROOT).partition("Subcommands:")[2]
        commands = re.findall(r"^  (\w+)", listing, re.M)
        self.assertIn("run", commands)
        options = {
            command: set(re.findall(r"--[a-z][a-z-]*", self.succeed(f"notspot {command} -h", ROOT)))
            for command in commands
        }
        for command in commands:
            with self.subTest(command=command):
                self.assertTrue(re.search(rf"(notspot|\./dev) {command}\b", manual))
                # The manual writes -o and -j.
                missing = {o for o in options[command] if not re.search(rf"{o}\b", manual)}
                self.assertEqual(missing - {"--help", "--output"}, set())
        for command, rest in re.findall(r"(?:notspot|\./dev|`) ?\b(\w+) ([^`|\n]*)", manual):
            if command in options:
                with self.subTest(example=f"{command} {rest}"):
                    used = set(re.findall(r"(?<![=\w])--[a-z][a-z-]*", rest))
                    self.assertEqual(used - options[command], set())

    def follow(self, example: Example, folder: Path) -> None:
        if example.shown is not None and example.command.startswith("cat "):
            (folder / example.command[4:]).write_text(example.shown)
            return
        result = shell(example.command if example.shown else cut_short(example.command), folder)
        fails = re.search(r"app\.faults=|faulty", example.command) and re.search(
            r" (run|replay) ", example.command
        )
        self.assertEqual(result.returncode, 1 if fails else 0, result.stdout)
        for part in (example.shown or "").split("...\n"):
            self.assertIn(words(part), words(result.stdout))

    def test_commands_do_what_their_pages_say(self) -> None:
        followed = 0
        for page in PAGES:
            with readers_folder() as folder:
                self.succeed(READERS_COMMANDS.get(page.name, "true"), folder)
                for example in examples(page):
                    if not NOT_RUN.search(example.command):
                        with self.subTest(page=page.name, command=example.command):
                            self.follow(example, folder)
                            followed += 1
        self.assertGreater(followed, 30)

    def test_yaml_is_read(self) -> None:
        parts = [(page, text) for page in PAGES if page != GUIDE for text in fenced(page, "yaml")]
        self.assertGreater(len(parts), 10)
        for page, text in parts:
            if all(line.startswith("#") for line in text.splitlines()):
                continue
            with self.subTest(page=page.name, yaml=text[:60]), readers_folder() as folder:
                if re.search("^ttcn3:", text, re.M):
                    # Only Titan could run it. This refusal comes once the file has been read.
                    (folder / "part.yaml").write_text(text)
                    self.assertIn("needs a 'process'", shell("notspot zones part.yaml", folder).stdout)
                elif re.search("^scenario:", text, re.M):
                    (folder / "part.yaml").write_text(text)
                    self.succeed("notspot batch part.yaml --out out --dry-run", folder)
                else:
                    (folder / "part.yaml").write_text(whole_scenario(text))
                    self.succeed("notspot zones part.yaml", folder)

    def test_the_guide_can_be_followed(self) -> None:
        _, init, smoke, failing, closer, gate, explore = (t.strip() for t in fenced(GUIDE, "sh"))
        stand_ins = [
            r"^ +- name: sensor\n(?: {8,}[^ #].*\n)+",
            r"^ +- \{match: .*event: produced\}\n",
            r"^ +- \{match: .*event: stored\}\n",
            r"^files: .*\n",
        ]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "client.py").write_text(fenced(GUIDE, "python")[0])
            self.succeed(init, folder)
            scenario = (folder / "tunnel.yaml").read_text()
            for stand_in, own in zip(stand_ins, fenced(GUIDE, "yaml"), strict=True):
                found = re.search(stand_in, scenario, re.M)
                assert found, stand_in
                scenario = scenario.replace(found[0], own, 1)
            (folder / "tunnel.yaml").write_text(scenario)
            self.assertIn("INFO:root:measured sample 1", self.succeed(smoke, folder))
            lost = shell(failing, folder)
            self.assertEqual(lost.returncode, 1, lost.stdout)
            self.assertIn(words(fenced(GUIDE, "text")[1]), words(lost.stdout))
            self.assertIn("shrunk.yaml", lost.stdout)
            self.assertIn("is identical", shell(closer.splitlines()[0], folder).stdout)
            client = folder / "client.py"
            client.write_text(client.read_text().replace("qos=0", "qos=1"))
            self.assertIn("6 of 6 runs passed", self.succeed(gate, folder))
            self.assertIn("Not tried", self.succeed(explore.replace(" 60", " 2"), folder))


if __name__ == "__main__":
    unittest.main()
