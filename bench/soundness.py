#!/usr/bin/python3
"""Looks for false alarms: the sound built-in software must pass every one of many random trials."""

import argparse
import json
import os
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from runs import run_scenario, tunnel

# LTE costs some hundred times as much as a plain link.
LINKS = {"plain": 55, "wifi": 20, "lr-wpan": 20, "lte": 5}
REACH = {"wifi": 116, "lr-wpan": 146, "lte": 500}
KINDS: dict[str, list[Any]] = {
    "restart": ["van", {"program": "van", "down": "500ms"}],
    "drop": ["reset"],
    "direction": ["uplink", "downlink"],
    "fade": ["3s", "40s"],
    "second-outage": ["2s", "25s", "70s"],
    "power-on": ["offline"],
    "cut-on": ["send", "produced", "stored", "command-sent"],
}


def draw(seed: int) -> dict[str, Any]:
    dice = random.Random(seed)
    kind = dice.choices(list(LINKS), list(LINKS.values()))[0]
    link = {"kind": kind, "delay": dice.choice(["1ms", "30ms", "250ms"])}
    device: dict[str, Any] = {"link": link}
    if kind != "lte" and dice.random() < 0.15:
        device |= {"count": 3, "spread": dice.choice(["0s", "20s"])}
    longest = 200 if kind == "lte" else 1200
    scenario = tunnel(device, f"{dice.uniform(5, 40):.3f}s", f"{longest ** dice.random():.3f}s")
    scenario["app"] = {"sample": dice.choice(["1s", "2s", "5s"])}
    scenario["vary"] = {key: [dice.choice(of)] for key, of in KINDS.items() if dice.random() < 0.3}
    if dice.random() < 0.3:
        scenario |= {"outages": "both", "burst": dice.choice(["300ms", "5s"])}
        scenario["process"]["steps"]["road"]["outage"] = 0.4
    return scenario


def draw_radio(seed: int) -> dict[str, Any]:
    """A drive past two stations, through the grey edge of their reach or beyond it."""
    scenario = draw(seed)
    dice = random.Random(-seed)
    kind = dice.choices(list(REACH), [50, 35, 15])[0]
    reach = REACH[kind]
    scenario["devices"]["van"]["link"]["kind"] = kind
    scenario["devices"]["van"]["at"] = [0, 0]
    far = [round(reach * dice.uniform(0.8, 2.4)), 0]
    scenario["stations"] = {"near": {"at": [0, 0], "range": reach}, "far": {"at": far, "range": reach}}
    radio: dict[str, Any] = {"fading": dice.choice(["off", "rayleigh", "rayleigh", 3])}
    if radio["fading"] == "off" or dice.random() < 0.6:
        radio["shadowing"] = {"deviation": dice.choice([2, 4, 8]), "distance": reach * dice.choice([0.05, 0.3])}
    if kind != "lr-wpan" and dice.random() < 0.6:
        radio["adaptive-rate" if kind == "wifi" else "handover"] = "on"
    scenario["radio"] = radio
    process = scenario["process"]
    steps = process["steps"]
    steps["road"]["at"] = [round(far[0] * dice.uniform(0.3, 0.7)), round(reach * dice.uniform(0, 0.6))]
    steps["tunnel"]["duration"] = f"{120 ** dice.random():.3f}s"
    steps["edge"] = {"duration": f"{dice.uniform(5, 90):.3f}s", "at": [far[0], round(reach * dice.uniform(0.6, 1.1))]}
    steps["depot"] = {"duration": f"{dice.uniform(5, 40):.3f}s", "at": far}
    process["transitions"] = ["road -> tunnel -> edge -> depot"]
    return scenario


def trial(seed: int, radios: bool) -> tuple[str, str]:
    scenario = draw_radio(seed) if radios else draw(seed)
    run = run_scenario(scenario, "--seed", str(seed), "-j", "1").document["runs"][0]
    if run["verdict"] != "pass":
        said = [run["summaries"][c] for c, v in run["checks"].items() if v == run["verdict"]]
        print(f"seed {seed}: {run.get('error') or said}\n  {json.dumps(scenario)}", flush=True)
    return scenario["devices"]["van"]["link"]["kind"], run["verdict"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--radios", action="store_true", help="with shadowing, fading and handover")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.trials)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = Counter(pool.map(trial, seeds, [options.radios] * len(seeds)))
    for (link, verdict), count in sorted(outcomes.items()):
        print(f"{link}: {count} {verdict}")
    return 0 if all(verdict == "pass" for _, verdict in outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
