"""A folder in which a test uses notspot as a user would. NOTSPOT names the program."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Result = subprocess.CompletedProcess[str]


class PlaceTest(unittest.TestCase):
    """Each test must leave the temporary folder empty, and no draft of a file anywhere."""

    def setUp(self) -> None:
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.top / "work"
        self.tmp = self.top / "tmp"
        for folder in (self.top, self.folder, self.tmp):
            folder.mkdir(exist_ok=True)
            folder.chmod(0o777)
        self.program = Path(os.environ.get("NOTSPOT", ROOT / "build/notspot")).resolve()
        self.environment = {"PATH": f"{self.top}:/usr/bin:/bin", "TMPDIR": str(self.tmp)}
        self.environment |= {k: v for k, v in os.environ.items() if k.endswith("SAN_OPTIONS")}
        (self.top / "notspot").symlink_to(self.program)

    def tearDown(self) -> None:
        self.eventually(lambda: not any(self.tmp.iterdir()))
        self.assertEqual(list(self.folder.rglob(".notspot-*")), [])

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def snapshot(self, name: str = ".") -> dict[Path, bytes]:
        found = (self.folder / name).rglob("*")
        return {file: file.read_bytes() for file in found if file.is_file()}

    def execute(self, command: list[str], status: int, saying: str = "") -> Result:
        result = subprocess.run(command, cwd=self.folder, env=self.environment, text=True,
                                capture_output=True, timeout=300, check=False)
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}{result.stderr}")
        self.assertIn(saying, result.stderr, command)
        return result

    def shell(self, script: str, status: int = 0, saying: str = "") -> Result:
        return self.execute(["bash", "-c", script], status, saying)

    def answer(self, script: str, status: int = 0) -> Any:
        return json.loads(self.shell(script + " --json", status).stdout)

    def as_ordinary_user(self, script: str, status: int = 0, saying: str = "") -> Result:
        """Root may write anywhere, and the checkout may be closed to anyone else."""
        if os.geteuid() != 0:
            return self.shell(script, status, saying)
        if (self.top / "notspot").is_symlink():
            (self.top / "notspot").unlink()
            shutil.copy(self.program, self.top / "notspot")
        nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
        return self.execute([*nobody, "bash", "-c", script], status, saying)

    def stand_in(self, name: str) -> None:
        """From now on, commands get the library of this name in stand_ins/, or none."""
        library = self.top / f"{name}.so"
        if name and not library.exists():
            source = Path(__file__).with_name("stand_ins") / f"{name}.c"
            subprocess.run(["gcc", "-shared", "-fPIC", source, "-o", library], check=True)
        self.environment["LD_PRELOAD"] = str(library) if name else ""

    def eventually(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never came to pass")
            time.sleep(0.01)
