#!/usr/bin/python3
"""Imports the TTCN-3 files of public checkouts, and counts their testcases a second way."""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

NOTSPOT = Path(__file__).resolve().parent.parent / "build/notspot"
COMMENT_OR_STRING = re.compile(rb'//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"', re.DOTALL)
HEADING = re.compile(rb"(?<!type )\btestcase\s+\w+\s*\(")


def imported(file: Path) -> int | str:
    """The number of testcases, or the error."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(NOTSPOT), "import", str(file), "-o", f"{scratch}/tests.xml", "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    return int(json.loads(done.stdout)["testcases"]) if done.returncode == 0 else done.stderr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, help="a folder for each repository, by its name")
    parser.add_argument(
        "--list", type=Path, help="only these: a TSV with repository, path and testcases"
    )
    options = parser.parse_args()
    if options.list:
        lines = [line for line in options.list.read_text().splitlines() if line[:1] != "#"]
        expected = {
            options.checkouts / Path(row["repository"]).name / row["path"]: int(row["testcases"])
            for row in csv.DictReader(lines, delimiter="\t")
        }
    else:
        expected = {
            file: len(HEADING.findall(COMMENT_OR_STRING.sub(b" ", file.read_bytes())))
            for file in sorted(options.checkouts.rglob("*.ttcn"))
        }
    agreed = []
    for file, count in expected.items():
        if (found := imported(file)) == count:
            agreed.append(count)
        else:
            print(f"{file}: expected {count}, got {str(found).strip()}")
    print(f"{len(agreed)} of {len(expected)} files agree, with {sum(agreed)} testcases")
    sys.exit(0 if expected and len(agreed) == len(expected) else 1)


if __name__ == "__main__":
    main()
