"""Asks each real shell what it completes, and man what it shows. Takes an installation's prefix."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PREFIX = Path(sys.argv.pop(1)).resolve()
SHARE = PREFIX / "share"

BASH = r"""
source "$1/bash-completion/completions/notspot"
read -ra COMP_WORDS <<<"${2//=/ = }"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_notspot
printf '%s\n' "${COMPREPLY[@]}"
"""

FISH = "source $argv[1]/fish/vendor_completions.d/notspot.fish; complete -C $argv[2]"

# zsh completes only on a terminal. This prints the line as one Tab leaves it.
ZSH = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1/zsh/site-functions \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'show() { print -r "<<$BUFFER>>"; exit }; zle -N show; bindkey "^T" show; echo RE""ADY'
zpty -r shell text '*READY*'
zpty -w -n shell "$2"$'\t\C-t'
zpty -r shell text '*<<notspot*>>*'
print -r "${${text##*<<}%%>>*}"
"""

# Each has one completion.
CASES = {
    "notspot gen": "generate",
    "notspot run --fail": "--fail-fast",
    "notspot run --strategy seq": "sequential",
    "notspot zones --criterion all": "all-border-pairs",
    "notspot log out --failed smo": "smooth-return",
    "notspot run ware": "warehouse.yaml",
    "notspot replay w": "works",
    "notspot completion z": "zsh",
}


class ShellsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "warehouse.yaml").touch()
        (self.folder / "works").mkdir()

    def output(self, *command: str) -> str:
        variables = {"PATH": f"{PREFIX}/bin:{os.environ['PATH']}", "HOME": str(self.folder / ".home"),
                     "TERM": "xterm", "LANG": "C.UTF-8", "MANWIDTH": "200"}
        result = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True,
                                text=True, timeout=60, check=True)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_bash(self) -> None:
        for line, word in {**CASES, "notspot run --cost=d": "duration", "notspot run --seed w": ""}.items():
            with self.subTest(line=line):
                self.assertEqual(self.output("bash", "-c", BASH, "-", str(SHARE), line).strip(), word)

    def test_fish(self) -> None:
        for line, word in CASES.items():
            with self.subTest(line=line):
                offers = self.output("fish", "--no-config", "-c", FISH, str(SHARE), line)
                self.assertEqual([offer.split("\t")[0].rstrip("/") for offer in offers.splitlines()], [word])

    def test_zsh(self) -> None:
        for line, word in CASES.items():
            with self.subTest(line=line):
                completed = self.output("zsh", "-f", "-c", ZSH, "-", str(SHARE), line)
                self.assertEqual(completed.split()[-1].rstrip("/"), word)

    def test_manual_page_has_all_that_the_help_has(self) -> None:
        page = self.output("man", "--warnings", "-l", str(SHARE / "man/man1/notspot.1"))
        commands = re.findall(r"^  ([a-z]+) ", self.output("notspot", "--help"), re.M)
        self.assertIn("run", commands)
        for command in commands:
            section = re.search(rf"^   {command}\n(.*?)^ {{0,3}}\S", page, re.M | re.S)
            assert section, command
            for option in set(re.findall(r"--[a-z-]+", self.output("notspot", command, "--help"))) - {"--help"}:
                self.assertIn(option, section[1])


if __name__ == "__main__":
    unittest.main()
