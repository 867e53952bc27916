"""The built-in device and broker against paho and mosquitto, in the same outages and settings.

No mean may differ from the real one by more than 20%.
"""

import json
import math
import statistics
import sys
from dataclasses import dataclass

from real_runs import (
    SCENARIOS,
    Event,
    histories,
    never_stored,
    of_kind,
    paho_settings,
    parser_for,
    side_by_side,
)

# Each figure depends on where the cut falls between two pings, and between two of the broker's
# looks at its clients, 6 s apart. So the cuts are spread evenly over both.
PHASES = 7
RECOVER = 15


@dataclass(frozen=True)
class Setup:
    keep_alive: int
    outage: int
    every: float
    qos: int
    queue: int


SETUPS = [
    Setup(keep_alive, outage, every, qos, queue)
    for keep_alive, outage, every in [(2, 10, 0.2), (15, 45, 1.0)]
    for qos, queue in [(0, 0), (1, 0), (1, 10)]
]


def built_in_settings(setup: Setup) -> list[str]:
    devices = {"truck": {"link": {"kind": "plain", "delay": "10ms"}}, "cloud": {}}
    app = {
        "sample": f"{setup.every}s",
        "qos": setup.qos,
        "keep-alive": f"{setup.keep_alive}s",
        "cache": setup.queue or 100_000,
        "reconnect": {"min": "1s", "max": "2s"},
        "transactions": {"steps": 0},
    }
    return [f"devices={json.dumps(devices)}", "files=[]", f"app={json.dumps(app)}"]


def first_offline(history: list[Event], kind: str) -> float:
    cut = of_kind(history, "link-down")[0]["t"]
    notices = [event for event in of_kind(history, kind) if event["state"] == "offline"]
    return float(notices[0]["t"] - cut)


def figures(notspot: str, setup: Setup, phase: int, real: bool) -> tuple[float, float, float]:
    road = 3 + (phase + 0.5) * math.lcm(6, setup.keep_alive) / PHASES
    settings = (
        paho_settings(setup.qos, setup.keep_alive, setup.queue, setup.every)
        if real
        else built_in_settings(setup)
    )
    settings += [f"process.steps.road.duration={round(1000 * road)}ms", f"recover={RECOVER}s"]
    settings += [f"process.steps.tunnel.duration={setup.outage}s"]
    [history] = histories(notspot, SCENARIOS / "paho-qos1.yaml", settings)
    lost = never_stored(history, history[-1]["t"] - 5)
    return first_offline(history, "told-user"), first_offline(history, "told-peer"), lost


def main() -> None:
    notspot = parser_for(__doc__).parse_args().notspot
    plan = [(setup, phase) for setup in SETUPS for phase in range(PHASES)]
    real = side_by_side(lambda one: figures(notspot, *one, real=True), plan, 24)
    built_in = [figures(notspot, *one, real=False) for one in plan]

    print("| keep-alive | outage | readings | time to notice | time to the last will | lost |")
    print("|---|---|---|---|---|---|")
    worst = 0.0
    for index, setup in enumerate(SETUPS):
        rows = slice(index * PHASES, (index + 1) * PHASES)
        cells = []
        for column, unit in enumerate([" s", " s", ""]):
            theirs, ours = (
                statistics.mean(run[column] for run in runs[rows]) for runs in (real, built_in)
            )
            worst = max(worst, abs(ours - theirs) / theirs if theirs else ours)
            cells.append(f"{theirs:.1f} / {ours:.1f}{unit}")
        mode = f"queue of {setup.queue}" if setup.queue else f"QoS {setup.qos}"
        print(
            f"| {setup.keep_alive} s | {setup.outage} s | {1 / setup.every:g} a second, {mode} |",
            f"{' | '.join(cells)} |",
        )
    print(f"\nEach cell is real / built-in. The largest difference is {worst:.0%}.")
    sys.exit(worst > 0.2)


if __name__ == "__main__":
    main()
