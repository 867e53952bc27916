"""Loss counts and verdicts of the scenarios in scenarios/real, at speed 1 and at speed 10."""

import json
import tempfile
from dataclasses import dataclass

from real_runs import (
    SCENARIOS,
    ask,
    histories,
    never_stored,
    of_kind,
    paho_settings,
    parser_for,
    side_by_side,
    span,
)


@dataclass
class Setup:
    name: str
    scenario: str
    settings: list[str]


@dataclass
class Seen:
    lost: int
    verdict: str
    checks: dict[str, str]


SETUPS = [
    Setup(f"paho, {name}, keep-alive {alive} s", "paho-qos1", paho_settings(qos, alive, queue))
    for name, qos, queue in [("QoS 0", 0, 0), ("QoS 1", 1, 0), ("queue of 10", 1, 10)]
    for alive in (2, 60)
] + [
    Setup("TLS gateway, killed in the tunnel", "tls-gateway", ["vary.restart=[gateway]"]),
    Setup("mosquitto bridge", "mosquitto-bridge", []),
    Setup("CoAP, confirmable", "coap", []),
    Setup("CoAP, non-confirmable", "coap", ["devices.truck.env.OPTIONS=-N"]),
]


def observe(notspot: str, setup: Setup, speed: int) -> Seen:
    scenario = SCENARIOS / f"{setup.scenario}.yaml"
    # A run that failed at speed 10 would be replaced by one at speed 1. So the run itself judges
    # nothing, and its history is judged afterwards as if it had taken real time.
    settings = [*setup.settings, f"speed={speed}", "checks=[atomic-transactions]"]
    [history] = histories(notspot, scenario, settings)
    of_kind(history, "real-time")[0]["speed"] = 1
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(event) + "\n" for event in history)
        file.flush()
        judged = ask(notspot, ["check", file.name, "--scenario", str(scenario)])
    return Seen(never_stored(history, history[-1]["t"] - 5), judged["verdict"], judged["checks"])


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    plan = [setup for setup in SETUPS for _ in range(options.repeats)]
    slow = side_by_side(lambda setup: observe(options.notspot, setup, 1), plan, 17)
    fast = side_by_side(lambda setup: observe(options.notspot, setup, 10), plan, 2)

    print("| set-up | lost at speed 1 | at speed 10 | verdict at speed 1 | at speed 10 |")
    print("|---|---|---|---|---|")
    for setup in SETUPS:
        groups = [[seen for one, seen in zip(plan, runs) if one is setup] for runs in (slow, fast)]
        cells = [span([seen.lost for seen in group]) for group in groups]
        cells += [", ".join(sorted({seen.verdict for seen in group})) for group in groups]
        print(f"| {setup.name} | {' | '.join(cells)} |")
    pairs = list(zip(slow, fast))
    print(f"\nThe same verdict: {sum(a.verdict == b.verdict for a, b in pairs)} of {len(pairs)}")
    print(f"The same in every check: {sum(a.checks == b.checks for a, b in pairs)} of {len(pairs)}")
    for setup, (a, b) in zip(plan, pairs):
        for check in (check for check in a.checks if a.checks[check] != b.checks[check]):
            print(f"  {setup.name}: {check} gave {a.checks[check]}, and {b.checks[check]} at 10")


if __name__ == "__main__":
    main()
