#!/usr/bin/python3
"""Has Node run the public GraphWalker models' own JavaScript along every suite made of them."""

import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import yaml  # type: ignore[import]

CRITERIA = ["all-border-pairs", "each-border-once", "each-border-visited", "each-step",
            "each-limited-transition", "each-transition", "each-transition-pair", "prime-paths",
            "random-walk", "all-border-pairs+each-limited-transition"]
HEURISTICS = ["spc", "aco", "epp"]

# Each test case gets fresh variables. Each model has its own, and they share `global`.
NODE_PROGRAM = """
const tests = JSON.parse(require("fs").readFileSync(0, "utf8"));
const run = new Function("scope", "code", "with (scope) { return eval(code); }");
const obeys = (test) => {
  const [global, scopes] = [{}, {}];
  const scope = (model) => (scopes[model] ??= new Proxy({ global }, { has: (_, name) => !["code", "eval"].includes(name) }));
  return test.every(({ model, guard, action }) => {
    if (guard && !run(scope(model), guard)) return false;
    run(scope(model), action);
    return true;
  });
};
console.log(JSON.stringify(tests.map(obeys)));
"""


@dataclass
class Script:
    name: str
    model: int
    guard: str
    action: str


def obeyed(tests: list[list[Script]]) -> list[bool]:
    given = json.dumps([[vars(script) for script in test] for test in tests])
    done = subprocess.run(["node", "-e", NODE_PROGRAM], input=given, stdout=subprocess.PIPE, text=True, check=True)
    return list(json.loads(done.stdout))


def notspot(*arguments: object) -> Any:
    done = subprocess.run(["build/notspot", *map(str, arguments), "--json"], capture_output=True, text=True,
                          timeout=120)
    if done.returncode != 0:
        sys.exit(f"{arguments} exited with {done.returncode}:\n{done.stderr}")
    return json.loads(done.stdout)


def read_json(files: list[Path]) -> tuple[list[Script], list[Script]]:
    """What runs before the start, and the edges in the order of the files."""
    setup: list[Script] = []
    edges: list[Script] = []
    for number, model in enumerate(m for file in files for m in json.loads(file.read_text())["models"]):
        setup.append(Script("", number, "", ";".join(model.get("actions", []))))
        for edge in model["edges"]:
            script = Script(edge.get("name", ""), number, edge.get("guard", ""), ";".join(edge.get("actions", [])))
            (edges if edge.get("sourceVertexId") else setup).append(script)
    return setup, edges


def read_yed(files: list[Path]) -> tuple[list[Script], list[Script]]:
    edges = []
    for edge in ElementTree.parse(files[0]).iterfind(".//{*}edge"):
        label = edge.findtext(".//{*}EdgeLabel", "").strip()
        parts = re.fullmatch(r"(\w*)\s*(?:\[(.*)\])?\s*(?:/(.*))?", label, re.S)
        assert parts, label
        edges.append(Script(parts[1], 0, parts[2] or "", parts[3] or ""))
    return [], edges


def scripts_along(suite: Any, process: Any, setup: list[Script], edges: list[Script]) -> list[list[Script]]:
    """The scenario has the edges in their order."""
    by_key = {}
    for way, edge in zip(process["transitions"], edges, strict=True):
        way = dict(zip(("from", "to"), way.split(" -> "))) if isinstance(way, str) else way
        assert way.get("id", "").startswith(edge.name), (way, edge)
        by_key[way["from"], way["to"], way.get("id", f"{way['from']} -> {way['to']}")] = edge
    return [setup + [by_key[key] for key in zip(test["steps"], test["steps"][1:], test["transitions"])]
            for test in suite["tests"]]


def check_model(files: list[Path], scratch: Path) -> bool:
    """Returns whether a suite that is made without the guards breaks one."""
    setup, edges = (read_json if files[0].suffix == ".json" else read_yed)(files)
    scenario, bare = scratch / "scenario.yaml", scratch / "bare.yaml"
    notspot("import", *files, "-o", scenario, "--outage", "*=0.9")
    document = yaml.safe_load(scenario.read_text())
    process = document["process"]
    if "unmodelled" in process:
        sys.exit(f"{files[0].name}: not translated: {process['unmodelled']}")
    for step in list(process["steps"].values())[::3]:
        step["outage"] = 0
    scenario.write_text(yaml.safe_dump(document, sort_keys=False))
    for way in process["transitions"]:
        if isinstance(way, dict):
            way.pop("when", None)
    bare.write_text(yaml.safe_dump(document, sort_keys=False))

    tests: list[list[Script]] = []
    for criterion, heuristic in zip(CRITERIA, cycle(HEURISTICS)):
        for algorithm in (heuristic, "portfolio"):
            suite = notspot("generate", scenario, "--criterion", criterion, "--algorithm", algorithm,
                            "--set", "generator.effort=0.05")
            if suite.get("guarded") or (suite["missing"] and criterion != "random-walk"):
                sys.exit(f"{files[0].name}, {criterion}: left out {suite.get('guarded', suite['missing'])}")
            tests += scripts_along(suite, process, setup, edges)
    if not tests or not all(obeyed(tests)):
        sys.exit(f"{files[0].name}: a test case breaks a guard, or there is none")
    unguarded = notspot("generate", bare, "--criterion", "each-transition-pair")
    return not all(obeyed(scripts_along(unguarded, process, setup, edges)))


def random_expression(chance: random.Random, depth: int) -> str:
    if depth == 0 or chance.random() < 0.15:
        return chance.choice(["a", "b", "yes", "0", "1", "2", "7", "1.5", "true", "false", "(word < 'n')"])
    left, right = (random_expression(chance, depth - 1) for _ in range(2))
    sign = chance.choice("&& || == != === !== < <= > >= + - * / %".split())
    return chance.choice(["{} {} {}", "({} {} {})", "!({} {} {})", "- {} {} {}"]).format(left, sign, right)


def check_expressions(scratch: Path, count: int) -> None:
    chance = random.Random(1)
    guards = [random_expression(chance, 3) for _ in range(count)]
    ways = [{"from": "S", "to": "E", "id": f"g{i}", "when": guard} for i, guard in enumerate(guards)]
    process = {"start": "S", "variables": {"a": 3, "b": -2, "yes": True, "word": "m"},
               "steps": {"S": {}, "E": {}}, "transitions": ways}
    (scratch / "expressions.yaml").write_text(json.dumps({"process": process}))
    false = set(notspot("zones", scratch / "expressions.yaml")["guarded"])
    setup = Script("", 0, "", "a = 3; b = -2; yes = true; word = 'm'")
    for i, truth in enumerate(obeyed([[setup, Script("", 0, guard, "")] for guard in guards])):
        if truth == (f"S -> E (g{i})" in false):
            sys.exit(f"Node takes '{guards[i]}' for {truth}, and notspot does not")


def main() -> None:
    folder = Path(sys.argv[1]) / "diagrams"
    walker = folder / "graphwalker-json"
    navigation = walker / "altwalker-ecommerce-navigation.json"
    models = [[walker / "login.json"], [walker / "petclinic.json"], [walker / "uc01.json"], [navigation],
              [navigation, walker / "altwalker-ecommerce-checkout.json"], [folder / "yed-graphml/login.graphml"]]
    expressions = 2000
    with tempfile.TemporaryDirectory() as scratch:
        breaking = sum(check_model(files, Path(scratch)) for files in models)
        check_expressions(Path(scratch), expressions)
    if breaking == 0:
        sys.exit("no suite breaks a guard even with the guards left out, so this shows nothing")
    print(f"guards: none of {2 * len(models) * len(CRITERIA)} suites breaks one; with the guards left out, "
          f"{breaking} of {len(models)} do. Node agrees on {expressions} random expressions.")


main()
