"""The shipped study's models are the ones that their script writes."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from pages import ROOT

FOLDER = ROOT / "scenarios" / "studies" / "borders"


def models_in(folder: Path) -> dict[str, str]:
    return {str(file.relative_to(folder)): file.read_text() for file in folder.glob("*/*.yaml")}


class StudyModels(unittest.TestCase):
    def test_the_script_writes_them_and_the_study_names_them(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            subprocess.run([sys.executable, FOLDER / "make_models.py", name], check=True)
            written = models_in(Path(name))
        self.assertEqual(len(written), 24)
        self.assertEqual(written, models_in(FOLDER))
        for model in written:
            self.assertIn(f"- borders/{model}\n", FOLDER.with_suffix(".yaml").read_text())


if __name__ == "__main__":
    unittest.main()
