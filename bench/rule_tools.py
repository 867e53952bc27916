"""What the benchmarks of rules share."""

import argparse
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, help="use this build folder as it is")
    return parser


def built(given: Path | None, program: str) -> Path:
    """The program in the build folder. Our own is first brought up to date."""
    if given is None:
        given = ROOT / "build"
        subprocess.run([ROOT / "dev", "build"], check=True)
        subprocess.run(["ninja", "--quiet", "-C", given, program], check=True)
    return given / program


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def print_table(rows: list[list[str]]) -> None:
    for number, row in enumerate(rows):
        print("| " + " | ".join(row) + " |")
        if number == 0:
            print("|" + "---|" * len(row))
    print(flush=True)
