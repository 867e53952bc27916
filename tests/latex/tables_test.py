"""Compiles the LaTeX tables of comparison pages in a plain A4 article, which none may overflow."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
NOTSPOT = Path(os.environ.get("NOTSPOT", ROOT / "build" / "notspot")).resolve()

SCENARIO = """
app: {sample: 30s, transactions: {steps: 0}, commands: off, settings: off}
process:
  start: s
  steps: {s: {}, a: &z {outage: 0.9}, b: *z, m: *z, x: *z, y: *z, e: {}}
  transitions: [s -> a -> x -> e, a -> y -> e, s -> b -> y, b -> m -> y]
"""
ODD_NAME = "[a] *50% of $x_1 & {y} #2 \\\\ ~^ <é> -- " + "W" * 70

STUDIES = {
    "strategies": """
scenario: s.yaml
set: {vary.outage: [as-modelled, 5s, 10min]}
sweep:
  criterion: [each-border-once, all-border-pairs]
  strategy: [rules, sequential, random]
  rules: [hunt]
  app.faults: [[], offline-data-not-cached, cache-expires-silently]
budget: 3
seeds: 2
""",
    "scattered": f"""
scenario: s.yaml
set: {{name: {json.dumps(ODD_NAME)}}}
sweep:
  criterion: [all-border-pairs, all-border-pairs+each-limited-transition, each-transition-pair]
  app.keep-alive: {{brisk: 5s, {json.dumps(ODD_NAME)}: 10s}}
scatter: {{faults: [offline-data-not-cached], pairs: 1, inside: 1}}
seeds: 2
""",
}


def tables_of(page: Path) -> dict[str, str]:
    links = re.findall(r'download="([\w-]+)\.tex" href="data:[^,]*,([^"]*)"', page.read_text())
    return {name: unquote(content) for name, content in links}


class Tables(unittest.TestCase):
    folder: Path
    tables: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

        def notspot(*words: str) -> None:
            done = subprocess.run([NOTSPOT, *words], cwd=cls.folder, capture_output=True, text=True)
            assert done.returncode < 2, done.stderr

        (cls.folder / "s.yaml").write_text(SCENARIO)
        for name, study in STUDIES.items():
            (cls.folder / "study.yaml").write_text(study)
            notspot("batch", "study.yaml", "--out", name, "--report")
        for name, fault in (("before", "outage-notice-late"), ("after", "offline-data-not-cached")):
            notspot("run", "s.yaml", "--no-shrink", "--out", name, "--set", f"app.faults={fault}")
        notspot("compare", "before", "after", "-o", "after/changes.html")
        pages = [*(f"{name}/report.html" for name in STUDIES), "after/changes.html"]
        cls.tables = {
            f"{page}: {name}": table
            for page in pages
            for name, table in tables_of(cls.folder / page).items()
        }

    def log_of(self, body: str, size: str = "10pt") -> str:
        (self.folder / "paper.tex").write_text(
            f"\\documentclass[a4paper,{size}]{{article}}\\begin{{document}}\n{body}\\end{{document}}\n"
        )
        command = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "paper"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, errors="replace")
        self.assertEqual(done.returncode, 0, done.stdout[-2000:])
        return done.stdout

    def test_every_table_fits(self) -> None:
        names = {name.partition(": ")[2] for name in self.tables}
        self.assertLessEqual({"changes", "curves", "defects-by-check", "measurements", "yields"}, names)
        body = "".join(f"\\typeout{{{name}}}\n{table}" for name, table in self.tables.items())
        for size in ("10pt", "12pt"):
            log = self.log_of(body, size)
            self.assertEqual(re.findall(r".*\n+Overfull.*", log), [])

    def test_an_overflow_would_be_seen(self) -> None:
        for table in ("word " * 30, "word\\\\" * 70):
            self.assertIn("Overfull", self.log_of(f"x\\par\\begin{{tabular}}{{l}}{table}\\end{{tabular}}"))

    def test_a_column_has_even_decimals(self) -> None:
        with_decimals = 0
        for name, table in self.tables.items():
            for piece in table.split("\\medskip"):
                alignment = re.findall(r"\\begin\{tabular\}\{@\{\}([lr]+)", piece)[0]
                rows = [line.split(" & ") for line in piece.splitlines()]
                rows = [row for row in rows if len(row) == len(alignment)][1:]
                for side, cells in zip(alignment, zip(*rows)):
                    figures = [re.search(r"\d(\.\d+)?(?!\d|\.)", cell) for cell in cells]
                    decimals = {len(figure[1] or "") for figure in figures if figure and side == "r"}
                    self.assertLessEqual(len(decimals), 1, (name, cells))
                    with_decimals += any(decimals)
        self.assertGreater(with_decimals, 20)


if __name__ == "__main__":
    unittest.main()
