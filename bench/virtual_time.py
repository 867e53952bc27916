"""Virtual time: its cost beside the programs alone, its speed beside real time, whether it repeats,
and whether it agrees with real time. Exits with 1 if a limit is missed. Needs iproute2 and node."""

import ctypes
import json
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

from real_runs import ROOT, SCENARIOS, ask, histories, never_stored, parser_for, side_by_side, span
from real_speed import SETUPS, Seen, Setup

MOST_COST = 2.0
LEAST_SPEED = 100.0
VIRTUAL = ["clock=virtual"]
Json = dict[str, Any]

IDLE_SENDER = """\
import itertools, socket, sys, time
out = socket.socket(type=socket.SOCK_DGRAM)
for n in itertools.count(1):
    time.sleep(10)
    sys.stdout.write('{"event": "produced", "id": %d}\\n' % n)
    out.sendto(b"%d" % n, (sys.argv[1], 7000))
"""
IDLE_RECEIVER = """\
import socket, sys
port = socket.socket(type=socket.SOCK_DGRAM)
port.bind(("", 7000))
while True:
    sys.stdout.write('{"event": "stored", "id": %d}\\n' % int(port.recv(99)))
"""
# Its timing is random, so that a replay shows whether the randomness is the same.
NODE_SENDER = """\
const net = require("net"), crypto = require("crypto");
const link = net.connect(7000, "cloud");
(function next() {
  const id = crypto.randomUUID();
  console.log(JSON.stringify({event: "produced", id}));
  link.write(id + "\\n");
  setTimeout(next, 400 * Math.random());
})();
"""
NODE_RECEIVER = """\
require("net").createServer(input => require("readline").createInterface({input})
  .on("line", id => console.log(JSON.stringify({event: "stored", id})))).listen(7000);
"""
BROKER: list[Json] = [
    {"run": ["mosquitto", "-c", "broker.conf"], "ready": {"port": 1883}},
    {"run": ["mosquitto_sub", "-q", "1", "-t", "readings/#"],
     "events": [{"match": r"^(?P<id>\d+)$", "event": "stored"}]},
]


@dataclass
class System:
    name: str
    truck: Json
    cloud: list[Json]
    seconds: int
    every: int = 1


PAHO = System("paho, a reading a second", {"run": [
    "/usr/bin/python3", "sensor.py", "cloud", "--every=1", "--keep-alive=60"]}, BROKER, 1591)
IDLE = System("a datagram every 10 s", {"run": ["/usr/bin/python3", "idle_sender.py", "cloud"]},
              [{"run": ["/usr/bin/python3", "idle_receiver.py"], "ready": {"port": 7000}}], 2667, 10)
NODE = System("Node", {"run": ["node", "sender.js"]},
              [{"run": ["node", "receiver.js"], "ready": {"port": 7000}}], 30)


def lay_out(folder: Path) -> None:
    for name in ("sensor.py", "broker.conf"):
        shutil.copy(SCENARIOS / name, folder)
    for name, text in [("idle_sender.py", IDLE_SENDER), ("idle_receiver.py", IDLE_RECEIVER),
                       ("sender.js", NODE_SENDER), ("receiver.js", NODE_RECEIVER)]:
        (folder / name).write_text(text)


def scenario_of(system: System, folder: Path, road: int, tunnel: int, recover: int) -> Path:
    steps = {"road": {"duration": f"{road}s"}, "tunnel": {"duration": f"{tunnel}s", "outage": 1}}
    file = folder / "scenario.yaml"
    file.write_text(json.dumps({
        "clock": "virtual", "recover": f"{recover}s",
        "devices": {"truck": {"link": "plain", "programs": [system.truck]},
                    "cloud": {"programs": system.cloud}},
        "files": [one.name for one in folder.iterdir() if one.suffix in (".py", ".js", ".conf")],
        "process": {"start": "road", "steps": steps, "transitions": ["road -> tunnel"]},
        "expect": {"consistent-data": {"duplicates": "allowed"}}}))
    return file


def processor_time(work: Callable[[], object]) -> float:
    """Of all the processes that `work` starts, even those whose parent has gone."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    try:
        while True:
            os.wait()
    except ChildProcessError:
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run_alone(kernel: Path, system: System, folder: Path) -> int:
    """The programs on the loopback of one guest, with no ns-3. Returns how much they stored."""
    def started(program: Json, output: str) -> str:
        words = ["127.0.0.1" if word == "cloud" else word for word in program["run"]]
        return f"{shlex.join(words)} >>/dev/{output} 2>/dev/null & sleep 0.2"

    (folder / "alone.sh").write_text("\n".join([
        "export PATH=/usr/sbin:/usr/bin:/sbin:/bin PYTHONUNBUFFERED=1", "ip link set lo up",
        f"cd {folder}", *(started(program, "stored") for program in system.cloud),
        started(system.truck, "produced"), f"sleep {system.seconds}",
        'echo "stored $(wc -l </dev/stored)" >/dev/kmsg']))
    core = str(min(os.sched_getaffinity(0)))
    # The end of the script is a panic, at which the kernel prints its log.
    log = subprocess.run(
        ["taskset", "-c", core, kernel, "mem=1088M", "seed=1", "time-travel=inf-cpu", "quiet",
         "con=none", "console=ttynull", "rootfstype=hostfs", "rootflags=/", "ro", "init=/bin/sh", "--",
         folder / "alone.sh"],
        capture_output=True, text=True, check=False, start_new_session=True).stdout
    return int(re.findall(r"stored (\d+)", log)[0])


def measure_cost(notspot: str, folder: Path) -> bool:
    kernel = Path(os.environ.get("NOTSPOT_GUEST_KERNEL", Path(notspot).parent / "guest/linux"))
    print("| programs | trial | CPU time alone | in notspot | ratio |\n|---|---|---|---|---|")
    met = True
    for system in (PAHO, IDLE):
        # Alone they can have no outage, so here it is too short to matter.
        scenario = scenario_of(system, folder, system.seconds - 6, 1, 5)
        stored: list[int] = []

        def whole() -> None:
            [history] = histories(notspot, scenario, VIRTUAL)
            stored.append(sum(event["event"] == "stored" for event in history))

        pairs = [(processor_time(lambda: stored.append(run_alone(kernel, system, folder))),
                  processor_time(whole)) for _ in range(3)]
        if min(stored) < 0.98 * system.seconds / system.every:
            raise SystemExit(f"{system.name}: only {min(stored)} readings were stored")
        alone, inside = (min(times) for times in zip(*pairs))
        print(f"| {system.name} | {system.seconds} s | {alone:.2f} s | {inside:.2f} s "
              f"| {inside / alone:.2f} |", flush=True)
        met &= inside <= MOST_COST * alone
    return met


def guides_gate(notspot: str, folder: Path) -> Path:
    """As the guide leaves it, with the example mended."""
    guide = (ROOT / "docs/your-own-program.md").read_text()
    client = re.findall(r"```python\n(.*?)```", guide, re.S)[0]
    (folder / "client.py").write_text(client.replace("qos=0", "qos=1"))
    file = folder / "tunnel.yaml"
    ask(notspot, ["init", "--tunnel", "20min", "-o", str(file)])
    text = file.read_text()
    stand_ins = [r"^ +- name: sensor\n(?: {8,}[^ #].*\n)+", r"^ +- \{match: .*event: produced\}\n",
                 r"^ +- \{match: .*event: stored\}\n", r"^files: .*\n"]
    for stand_in, own in zip(stand_ins, re.findall(r"```yaml\n(.*?)```", guide, re.S)):
        text = text.replace(re.findall(stand_in, text, re.M)[0], own, 1)
    file.write_text(text)
    return file


def measure_gate(notspot: str, folder: Path) -> bool:
    with tempfile.TemporaryDirectory() as place:
        gate = guides_gate(notspot, Path(place))
        began = time.monotonic()
        answer = ask(notspot, ["run", str(gate), "--out", f"{place}/out"], VIRTUAL)
        wall = time.monotonic() - began
        # In real time all run side by side, so the gate takes as long as the longest.
        real = max(json.loads(Path(place, "out", run["history"]).read_text().splitlines()[-1])["t"]
                   for run in answer["runs"])
    print(f"The gate of {len(answer['runs'])} tunnels: {answer['verdict']} in {wall:.1f} s, against "
          f"{real:.0f} s in real time: {real / wall:.0f} times as fast", flush=True)
    return bool(answer["verdict"] == "pass" and real >= LEAST_SPEED * wall)


def measure_day(notspot: str, folder: Path) -> bool:
    for system in (PAHO, IDLE):
        scenario = scenario_of(system, folder, 30, 24 * 3600, 360)
        began = time.monotonic()
        cost = processor_time(lambda: histories(notspot, scenario, VIRTUAL))
        print(f"An outage of 24 hours, {system.name}: {cost:.1f} s of CPU time, and "
              f"{time.monotonic() - began:.1f} s in all", flush=True)
    return True


def measure_replays(notspot: str, folder: Path, count: int = 20) -> bool:
    loads = [subprocess.Popen([sys.executable, "-c", "while True: pass"])
             for _ in os.sched_getaffinity(0)]
    met = True
    try:
        for name, scenario in [("C", SCENARIOS / "mosquitto-bridge.yaml"),
                               ("Python", SCENARIOS / "paho-qos0.yaml"),
                               ("Node", scenario_of(NODE, folder, 10, 10, 10))]:
            with tempfile.TemporaryDirectory() as out, ThreadPoolExecutor(2 * len(loads)) as pool:
                [run] = ask(notspot, ["run", str(scenario), "--out", out], VIRTUAL)["runs"]
                if '"stored"' not in Path(out, run["history"]).read_text():
                    raise SystemExit(f"{name}: nothing was stored: {run}")
                replays = pool.map(ask, [notspot] * count, [["replay", out, "1"]] * count)
                same = sum(replay["identical"] for replay in replays)
            print(f"{name}: {same} of {count} replays are identical, with every core busy", flush=True)
            met &= same == count
    finally:
        for load in loads:
            load.kill()
            load.wait()
    return met


def observe(notspot: str, setup: Setup, clock: str) -> Seen:
    settings = [*setup.settings, f"clock={clock}"]
    with tempfile.TemporaryDirectory() as out:
        scenario = str(SCENARIOS / f"{setup.scenario}.yaml")
        [run] = ask(notspot, ["run", scenario, "--out", out], settings)["runs"]
        history = [json.loads(line) for line in Path(out, run["history"]).read_text().splitlines()]
    return Seen(never_stored(history, history[-1]["t"] - 5), run["verdict"], run["checks"])


def measure_agreement(notspot: str, _: Path, repeats: int = 8) -> bool:
    plan = [setup for setup in SETUPS for _ in range(repeats)]
    real = side_by_side(lambda setup: observe(notspot, setup, "real"), plan, 15)
    print("| set-up | lost in real time | in virtual time | verdict | checks that differ |")
    print("|---|---|---|---|---|")
    met = True
    for setup in SETUPS:
        virtual = observe(notspot, setup, "virtual")
        group = [seen for one, seen in zip(plan, real) if one is setup]
        lost = [seen.lost for seen in group]
        differing = sorted({f"{check} ({seen.checks[check]} in real time)" for seen in group
                            for check in seen.checks if seen.checks[check] != virtual.checks[check]})
        print(f"| {setup.name} | {span(lost)} | {virtual.lost} | {virtual.verdict} "
              f"| {', '.join(differing) or 'none'} |", flush=True)
        met &= not differing and min(lost) - 1 <= virtual.lost <= max(lost) + 1
        met &= all(seen.verdict == virtual.verdict != "error" for seen in group)
    return met


PARTS: dict[str, Callable[[str, Path], bool]] = {
    "cost": measure_cost, "gate": measure_gate, "day": measure_day, "replays": measure_replays,
    "agreement": measure_agreement}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--only", action="append", choices=list(PARTS))
    options = parser.parse_args()
    set_child_subreaper = 36
    ctypes.CDLL(None).prctl(set_child_subreaper, 1, 0, 0, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    missed = []
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        lay_out(Path(name))
        for part in options.only or PARTS:
            if not PARTS[part](options.notspot, Path(name)):
                missed.append(part)
            print()
    if missed:
        raise SystemExit("Over the limit: " + ", ".join(missed))


if __name__ == "__main__":
    main()
