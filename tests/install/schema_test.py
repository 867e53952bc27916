"""Holds `notspot schema` to the reader, with an independent validator. Takes the program's path."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any, Iterator

import jsonschema  # type: ignore[import]
import yaml  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
NOTSPOT = str(Path(sys.argv.pop(1)).resolve())
PROCESS = "process: {start: a, steps: {a: {}}}\n"

# The reader and the schema must both take each of these...
SOUND = """
threshold: 50%
name: 007
recover: 2min 30s
generator: exact
generator: {portfolio: [spc, aco], aco: {alpha: 1.5}}
devices: {truck: {link: wifi, count: 3, spread: 1.5 min}, cloud: }
devices: {truck: {link: {kind: lte, rate: 250kbps, mast: [0, 0, 30]}}}
devices: {truck: {programs: {run: sleep, produces: 1s, events: {match: x, event: stored, id: 1}}}}
devices: {truck: {collect: [cat, ids]}, van: {collect: [{run: [cat, ids]}]}}
stations: {dock: [0, 0], yard: {at: {lat: 50, lon: 14}, range: 80m}}
obstacles: {freezer: {room: [[0, 0], [5, 0], [5, 5]], loss: 15dB}}
app: {commands: off, settings: 1h, faults: peers-not-told}
expect: {smooth-return: off, peers-told: , cache-holds: {for: 2h, memory: 64kB}}
checks: cache-holds
vary: {outage: [as-modelled, 5s], restart: [none, {program: device, down: 1s}], drop: reset}
rules: [hunt, {select: tc, pick: [cheapest], max-uses: 2}, {define: x, as: tc}, {stop-when: log}]
"""

# ...and both refuse each of these.
MISTAKES = """
treshold: 0.5
threshold: 50
threshold: 150%
criterion: all-pairs
recover: 30
recover: 3 minutes
notspot: 2
devices: [truck]
devices: {truck: {link: wlan}}
devices: {truck: {link: {rate: 1Mbit}}}
devices: {truck: {link: plain, count: 0}}
devices: {truck: {at: [1]}}
devices: {truck: {programs: [{name: sensor}]}}
devices: {truck: {programs: [{run: [x], ready: {port: 70000}}]}}
devices: {truck: {programs: [{run: [x], events: [{match: x}]}]}}
devices: {truck: {applications: {attributes: {}}}}
app: {qos: 2}
app: {faults: [peers-not-tld]}
expect: {offline-notice: 60s}
expect: {offline-notice: {for: 60s}}
expect: {consistent-data: {duplicates: yes}}
checks: [cache-hold]
vary: {outage: [as-modeled]}
vary: {direction: up}
rules: [hunting]
rules: [{name: x}]
rules: [{select: tc, pick: last}]
"""

PROCESS_MISTAKES = """
name: no process
process: {steps: {a: {}}}
process: {start: a, steps: [a]}
process: {start: a, steps: {a: {duration: 30}}}
process: {start: a, steps: {a: {}, b: {}}, transitions: [a to b]}
process: {start: a, steps: {a: {}, b: {}}, transitions: [{from: a}]}
"""

STUDY_MISTAKES = """
seeds: 3
{scenario: a.yaml, seed: 3}
{scenario: a.yaml, strategy: best}
{scenario: a.yaml, sweep: {criterion: [all-pairs]}}
{scenario: a.yaml, set: {app.sample: 5}}
"""


def validator(*options: str) -> Any:
    schema = json.loads(subprocess.check_output([NOTSPOT, "schema", *options]))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def properties_in(schema: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(schema, dict):
        keys = schema.get("properties", {})
        yield from keys.items()
        # One of the scenario's own keys is called "properties" too.
        schema = [*keys.values(), *(value for word, value in schema.items() if word != "properties")]
    if isinstance(schema, list):
        for inner in schema:
            yield from properties_in(inner)


def reader_takes(text: str) -> bool:
    """By `run`, which alone knows all names. A process without zones leaves it nothing to run."""
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write(text)
        file.flush()
        result = subprocess.run([NOTSPOT, "run", file.name], capture_output=True, check=False)
        return result.returncode != 2


class SchemaTest(unittest.TestCase):
    scenario = validator()
    study = validator("--study")

    def test_shipped_files_are_valid(self) -> None:
        files = [*ROOT.glob("scenarios/**/*.yaml"), *ROOT.glob("examples/*/*.yaml")]
        self.assertGreater(len(files), 20)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.check_output([NOTSPOT, "init", "--tunnel", "1min"], cwd=folder)
            for file in [*files, Path(folder, "tunnel.yaml")]:
                with self.subTest(file=file.name):
                    document = yaml.safe_load(file.read_text())
                    (self.study if "scenario" in document else self.scenario).validate(document)

    def test_both_take_what_is_sound(self) -> None:
        for line in SOUND.strip().splitlines():
            with self.subTest(line=line):
                self.scenario.validate(yaml.safe_load(PROCESS + line))
                self.assertTrue(reader_takes(PROCESS + line))

    def test_both_refuse_mistakes(self) -> None:
        texts = [PROCESS + line for line in MISTAKES.strip().splitlines()]
        for text in texts + PROCESS_MISTAKES.strip().splitlines():
            with self.subTest(text=text):
                self.assertFalse(self.scenario.is_valid(yaml.safe_load(text)))
                self.assertFalse(reader_takes(text))

    def test_mistakes_in_studies(self) -> None:
        for line in STUDY_MISTAKES.strip().splitlines():
            with self.subTest(line=line):
                self.assertFalse(self.study.is_valid(yaml.safe_load(line)))

    def test_each_key_is_described(self) -> None:
        keys = [*properties_in(self.scenario.schema), *properties_in(self.study.schema)]
        self.assertGreater(len(keys), 150)
        for name, schema in keys:
            with self.subTest(key=name):
                self.assertTrue(schema["description"])
                self.assertTrue({"type", "enum", "anyOf", "$ref"} & schema.keys())


if __name__ == "__main__":
    unittest.main()
