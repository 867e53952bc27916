#!/usr/bin/python3
"""Imports the public diagrams, and holds the results to SOURCES.tsv and to the files themselves."""

import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import yaml  # type: ignore[import]

Arrow = tuple[str, str]
FLOW_NODE = re.compile(r"task|(?!global).*(Task|Event|Gateway)|subProcess|callActivity")
failures: list[str] = []


@dataclass
class Imported:
    report: Any
    steps: dict[str, Any]
    arrows: set[Arrow]
    guards: int

    def warnings(self, text: str) -> int:
        return sum(text in warning for warning in self.report["warnings"])


def expect(file: Path, what: str, found: object, wanted: object) -> None:
    if found != wanted:
        failures.append(f"{file.name}: {what}: found {found}, wanted {wanted}")


def notspot(*arguments: object) -> Any:
    command = ["build/notspot", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stderr}")
    return json.loads(done.stdout)


def plain(name: str) -> str:
    return " ".join(name.lower().split())


def import_file(file: Path, scratch: Path) -> Imported:
    # Without its extension, so that only the content can tell the format.
    copy, scenario = scratch / file.stem.replace(".", "-"), scratch / "scenario.yaml"
    shutil.copy(file, copy)
    report = notspot("import", copy, "-o", scenario, "--outage", "*=0.9")
    zones = notspot("zones", scenario)
    expect(file, "steps read back", zones["steps"], report["steps"])
    expect(file, "has a zone", bool(zones["zones"]), True)
    process = yaml.safe_load(scenario.read_text())["process"]
    arrows = set()
    for way in process["transitions"]:
        source, target = way.split(" -> ") if isinstance(way, str) else (way["from"], way["to"])
        arrows.add((plain(source), plain(target)))
    guards = sum(isinstance(way, dict) and "when" in way for way in process["transitions"])
    return Imported(report, {plain(name): step for name, step in process["steps"].items()}, arrows, guards)


def graphwalker_counts(file: Path) -> tuple[int, int]:
    steps, transitions = set(), 0
    for number, model in enumerate(json.loads(file.read_text())["models"]):
        def free(element: Any) -> bool:
            return not dict(element.get("properties", {})).get("blocked")

        vertices = {v["id"]: v for v in model["vertices"] if free(v)}
        steps |= {v.get("sharedState") or f"{number} {key}" for key, v in vertices.items()}
        for edge in filter(free, model["edges"]):
            transitions += {edge.get("sourceVertexId"), edge["targetVertexId"]} <= vertices.keys()
    return len(steps), transitions


@dataclass
class Bpmn:
    """What a file says of the flow nodes that have a name of their own."""

    simple: set[str]  # Those with nothing inside.
    undrawn: set[str]
    flows: set[Arrow]
    surroundings: dict[str, set[Arrow]]


def read_bpmn(file: Path) -> Bpmn:
    elements = [(e.tag.split("}")[1], e) for e in ElementTree.parse(file).iter()]
    nodes = {e.get("id"): e for tag, e in elements if FLOW_NODE.fullmatch(tag)}
    names = {key: plain(e.get("name", "")) for key, e in nodes.items()}
    unique = {name for name in names.values() if name and list(names.values()).count(name) == 1}
    processes = {e.get("id"): e for tag, e in elements if tag == "process"}
    inside = {
        key: [c.get("id") for c in processes.get(e.get("calledElement"), e) if c.get("id") in nodes]
        for key, e in nodes.items()
    }
    lines = [e for tag, e in elements if tag.endswith("Flow")]
    links = [(e.get("sourceRef"), e.get("targetRef")) for e in lines]
    links += [(e.get("attachedToRef"), key) for key, e in nodes.items()]
    links = [(a, b) for a, b in links if a in nodes and b in nodes]
    simple = {names[key] for key in nodes if not inside[key]} & unique
    flows = {(names[a], names[b]) for a, b in links if {names[a], names[b]} <= simple}
    surroundings = {}
    for key in nodes:
        near = {key} | {outer for outer in nodes if key in inside[outer]}
        surroundings[names[key]] = {(names[a], names[b]) for a, b in links if near & {a, b}}
    drawn = {e.get("bpmnElement") for tag, e in elements if tag == "BPMNShape"}
    return Bpmn(simple, {names[key] for key in nodes.keys() - drawn}, flows, surroundings)


def check_counts(file: Path, row: dict[str, str], got: Imported) -> None:
    nodes, edges = int(row["nodes"]), int(row["edges"])
    odd = {key: int(value) for key, value in re.findall(r"(\w+)=(\d+)", row["oddities"])}
    read = (got.report["read"]["nodes"], got.report["read"]["edges"])
    written = (got.report["steps"], got.report["transitions"])
    kind = file.parent.name
    loose = odd.get("dangling_flows", 0) + odd.get("dangling_edges", 0)
    if "guards" in odd:
        expect(file, "guards translated or named", got.guards + got.warnings("has the guard"), odd["guards"])
    if kind == "graphwalker-json":
        expect(file, "steps and transitions", written, graphwalker_counts(file))
        expect(file, "blocked elements named", got.warnings("is blocked"), odd.get("blocked", 0))
    elif kind == "bpmn":
        expect(file, "flow nodes", read[0], nodes)
        expect(file, "loose flows named", got.warnings("not attached"), loose)
        expect(file, "flows lost", read_bpmn(file).flows - got.arrows, set())
    elif kind == "drawio":
        expect(file, "arrows read or named", read[1] + got.warnings("warning: the arrow"), edges)
        expect(file, "loose arrows named", got.warnings("not attached"), loose)
    elif "composites" in odd:
        expect(file, "nodes and edges", read, (nodes, edges))
        # A composite state goes, and with it its two markers.
        expect(file, "steps", written[0], nodes - 3 * odd["composites"])
    else:
        pointer = "__start0" in file.read_text()
        expect(file, "steps and transitions", written, (nodes - pointer, edges - pointer))
    if kind in ("bpmn", "drawio", "yed-graphml"):
        unplaced = {name for name, step in got.steps.items() if "layout" not in step}
        undrawn = read_bpmn(file).undrawn if kind == "bpmn" else set()
        expect(file, "steps without layout", unplaced, undrawn)


def check_vendors(exports: dict[Path, Imported]) -> None:
    """Where two files give some nodes the same neighbours, the scenarios must too."""
    files = {file: read_bpmn(file) for file in exports}
    for a, b in combinations(exports, 2):
        common = files[a].simple & files[b].simple
        alike = {n for n in common if files[a].surroundings[n] == files[b].surroundings[n]}
        among = [{arrow for arrow in exports[f].arrows if set(arrow) <= alike} for f in (a, b)]
        expect(a, f"transitions that differ from {b.name}", among[0] ^ among[1], set())
        expect(a, f"has transitions to compare with {b.name}", bool(among[0]), True)
        lanes = [{(n, exports[f].steps[n]["device"]) for n in common} for f in (a, b)]
        expect(a, f"devices that differ from {b.name}", lanes[0] ^ lanes[1], set())
        print(f"{a.name} and {b.name}: {len(common)} steps, {len(among[0])} transitions compared")


def main() -> None:
    folder = Path(sys.argv[1]) / "diagrams"
    lines = (folder / "SOURCES.tsv").read_text().splitlines()
    table = [line for line in lines if not line.startswith("#")]
    rows = list(csv.DictReader(table, delimiter="\t"))
    exports = {}
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows:
            file = folder / row["file"]
            got = import_file(file, Path(scratch))
            check_counts(file, row, got)
            if file.name.startswith("B.2.0"):
                exports[file] = got
    check_vendors(exports)
    if failures or len(exports) < 2:
        sys.exit("\n".join(failures) or "there are no vendors' exports to compare")
    print(f"diagrams: all {len(rows)} import, and agree with their sources")


main()
