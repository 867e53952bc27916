"""Real programs in virtual time, run by an ordinary user to whom namespaces are forbidden."""

import hashlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time
import unittest
from datetime import datetime
from pathlib import Path
from typing import Any

from place import ROOT, PlaceTest

Json = dict[str, Any]

SAY = """\
import json, os, sys, time
def say(event, **fields): print(json.dumps({"event": event, **fields}), flush=True)
"""
# A datagram a second, and nothing is sent twice.
SENDER = """\
import socket
out = socket.socket(type=socket.SOCK_DGRAM)
name = os.environ["NOTSPOT_DEVICE"]
time.sleep(0.5)
for n in range(10**9):
    say("produced", id=n)
    out.sendto(f"{name} {n}".encode(), ("cloud", 7))
    time.sleep(1)
"""
RECEIVER = """\
import socket
port = socket.socket(type=socket.SOCK_DGRAM)
port.bind(("", 7))
while True:
    source, n = port.recv(99).decode().split()
    say("stored", source=source, id=int(n))
"""
NEVER_RESTS = "while True: os.getrandom(1); time.sleep(0.001)"


def python(code: str, **keys: object) -> Json:
    return {"name": "app", "run": ["/usr/bin/python3", "-Sc", SAY + code], **keys}


def journey(program: Json, road: str = "2s", tunnel: str = "1s", **keys: object) -> Json:
    steps = {"road": {"duration": road}, "tunnel": {"duration": tunnel, "outage": 1}}
    return {"clock": "virtual", "recover": "3s",
            "devices": {"truck": {"link": "plain", "programs": [program]}, "cloud": {}},
            "process": {"start": "road", "steps": steps, "transitions": ["road -> tunnel"]}, **keys}


def datagrams(link: str = "plain", **keys: object) -> Json:
    scenario = journey(python(SENDER), "10s", "10s", recover="20s", **keys)
    scenario["devices"]["truck"]["link"] = link
    scenario["devices"]["cloud"]["programs"] = [python(RECEIVER, ready={"port": 7})]
    scenario["expect"] = {"cache-delivered": {"within": "5s"}}
    return scenario


def of_kind(history: list[Json], kind: str) -> list[Json]:
    return [event for event in history if event["event"] == kind]


def lost_at(history: list[Json], device: str = "truck") -> list[int]:
    """The whole seconds in which readings were made that never arrived."""
    stored = {event["id"] for event in of_kind(history, "stored") if event["source"] == device}
    return [int(event["t"]) for event in of_kind(history, "produced")
            if event["device"] == device and event["id"] not in stored
            and event["t"] < history[-1]["t"] - 1]


@unittest.skipIf("ASAN_OPTIONS" in os.environ, "a guest has too few addresses for the sanitizer")
class GuestTest(PlaceTest):
    def setUp(self) -> None:
        super().setUp()
        (self.top / "notspot").unlink()
        shutil.copy(self.program, self.top / "notspot")
        shutil.copytree(self.program.parent / "guest", self.top / "guest")
        shutil.copy(Path(__file__).with_name("forbid.py"), self.top)

    def confined(self, arguments: str, forbidden: str = "namespaces") -> list[str]:
        nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
        return [*(nobody if os.geteuid() == 0 else []), "/usr/bin/python3",
                str(self.top / "forbid.py"), forbidden, "notspot", *arguments.split()]

    def ask(self, arguments: str) -> Any:
        done = subprocess.run(self.confined(arguments + " --json"), cwd=self.folder, text=True,
                              env=self.environment, capture_output=True, timeout=300, check=False)
        self.assertTrue(done.stdout, done.stderr)
        return json.loads(done.stdout)

    def play(self, scenario: Json, options: str = "", out: str = "r") -> Any:
        self.write("s.yaml", json.dumps(scenario))
        return self.ask(f"run s.yaml --strategy sequential --out {out} {options}")["runs"]

    def history(self, out: str = "r", number: int = 1) -> list[Json]:
        return [json.loads(line) for line in self.read(f"{out}/runs/{number:04}.jsonl").splitlines()]

    def said(self, code: str, options: str = "", out: str = "r", **keys: Any) -> list[Json]:
        [run] = self.play(journey(python(code), **keys), options, out)
        self.assertNotIn(run["verdict"], ("error", "fail"), run)
        return of_kind(self.history(out), "said")


class Time(GuestTest):
    def test_a_day_passes_exactly_from_the_given_date(self) -> None:
        code = "while True: say('said', now=time.time()); time.sleep(3600)"
        said = self.said(code, tunnel="1d", guest={"date": "2038-01-19T04:00:00+01:00"})
        self.assertEqual(len(said), 25)
        start = 2**31 - 848  # The 32-bit clock ends at 03:14:08 UTC.
        self.assertAlmostEqual(said[0]["now"], start, delta=1)
        for hour, event in enumerate(said):
            self.assertAlmostEqual(event["now"] - said[0]["now"], 3600 * hour, delta=0.001)
        self.assertAlmostEqual(said[24]["t"] - said[1]["t"], 23 * 3600, delta=0.001)

    def test_the_date_is_the_present_and_is_kept(self) -> None:
        before = time.time()
        [said] = self.said("say('said', now=time.time())")
        saved = datetime.fromisoformat(json.loads(self.read("r/guest.json"))["date"]).timestamp()
        self.assertTrue(before <= saved <= time.time() + 60)
        self.assertAlmostEqual(said["now"], saved, delta=1)
        self.assertTrue(self.ask("replay r 1")["identical"])
        (self.folder / "r/guest.json").write_text('{"date": "2001-09-09T01:46:40Z"}')
        again = self.ask("replay r 1")
        self.assertFalse(again["identical"])
        self.assertIn('"now":1000000000.', again["difference"])

    def test_a_resumed_campaign_keeps_its_date(self) -> None:
        self.play(journey(python("say('said', now=time.time())"), vary={"outage": ["1s", "2s"]}),
                  "--budget 1 -j 1")
        (self.folder / "r/guest.json").write_text('{"date": "2001-09-09T01:46:40Z"}')
        self.ask("run s.yaml --out r --resume --budget 2")
        self.assertEqual(int(of_kind(self.history(number=2), "said")[0]["now"]), 10**9)

    def test_a_batch_has_one_date(self) -> None:
        self.write("s.yaml", json.dumps(journey(python("say('said', now=time.time())"))))

        def dates(study: str, options: str = "--out b") -> set[int]:
            self.write("study.yaml", "scenario: s.yaml\nkeep: all\nbudget: 1\n" + study)
            folder = self.folder / self.ask("batch study.yaml -j 2 " + options)["folder"]
            return {int(of_kind(self.history(str(campaign)), "said")[0]["now"])
                    for campaign in folder.glob("campaigns/*")}

        [first] = dates("seeds: 2", "")
        self.shell("mv notspot-out/batch-1 b")
        self.assertEqual(datetime.fromisoformat(json.loads(self.read("b/guest.json"))["date"])
                         .timestamp(), first)
        (self.folder / "b/guest.json").write_text('{"date": "2001-09-09T01:46:40Z"}')
        self.assertEqual(dates("seeds: 4"), {first, 10**9})
        self.assertEqual(dates("set: {guest.date: 1970-01-02}"), {first, 10**9, 86400})
        [fresh] = dates("", "--out b --overwrite")
        self.assertGreaterEqual(fresh, first)

    def test_the_seed_alone_decides_what_is_random(self) -> None:
        code = """\
import ctypes, mmap
page = mmap.mmap(-1, 4096, prot=7)
page.write(bytes.fromhex("0f31c3"))  # rdtsc; ret
counter = ctypes.CFUNCTYPE(ctypes.c_uint32)(ctypes.addressof(ctypes.c_char.from_buffer(page)))
first = counter(); time.sleep(1); ticks = (counter() - first) % 2**32
say("said", bytes=os.urandom(8).hex(), hash=hash("a"), address=id(page), first=first, ticks=ticks)
"""
        [one] = self.said(code, out="one")
        [later] = self.said(code, "--pcap", out="later", guest={"date": "2040-01-01"})
        [other] = self.said(code, "--seed 2", out="other")
        self.assertEqual(one, later)
        self.assertNotEqual(one["bytes"], other["bytes"])
        self.assertAlmostEqual(one["ticks"], 1e9, delta=1e5)

    def test_threads_and_children_keep_their_floating_point_state(self) -> None:
        code = """\
import ctypes, signal, threading
m = ctypes.CDLL("libm.so.6")
def keeps(mode):
    m.fesetround(mode)
    say("said", kept=all(time.sleep(0.01) or m.fegetround() == mode for _ in range(20)))
signal.signal(signal.SIGALRM, lambda *_: None)
signal.setitimer(signal.ITIMER_REAL, 0.003, 0.003)
threading.Thread(target=keeps, args=[0x400]).start()
keeps(0x800)
time.sleep(0.1)
if os.fork() == 0: say("said", kept=m.fegetround() == 0x800)
"""
        self.assertEqual([event["kept"] for event in self.said(code)], [True] * 3)


class Features(GuestTest):
    def test_every_link_loses_what_is_sent_in_the_tunnel(self) -> None:
        for link in ("plain", "wifi", "lte", "lr-wpan"):
            with self.subTest(link):
                [run] = self.play(datagrams(link), out=link)
                self.assertEqual(run["checks"]["cache-holds"], "fail")
                lost = set(lost_at(self.history(link)))
                # A radio may hold one back as it fails, and takes a moment to return.
                slack = 0 if link == "plain" else 2
                self.assertLessEqual(set(range(10 + slack, 20 - slack)), lost)
                self.assertLessEqual(lost, set(range(10, 20 + slack)))

    def test_a_variation_and_a_fleet_reach_the_guest(self) -> None:
        scenario = datagrams(vary={"outage": ["4s"], "direction": ["uplink", "downlink"]})
        scenario["devices"]["truck"]["count"] = 2
        self.play(scenario)
        trucks = {event["device"] for event in of_kind(self.history(), "produced")}
        self.assertEqual(len(trucks), 2)
        for truck in trucks:
            self.assertEqual(len(lost_at(self.history(), truck)), 4)
            self.assertEqual(lost_at(self.history(number=2), truck), [])

    def test_a_smoke_test_is_cut_short(self) -> None:
        scenario = datagrams()
        scenario["process"]["steps"]["road"]["duration"] = "1h"
        self.write("s.yaml", json.dumps(scenario))
        self.ask("run s.yaml --smoke --out r")
        self.assertLessEqual(json.loads(self.read("r/smoke.jsonl").splitlines()[-1])["t"], 40)

    def test_tls_a_restart_a_log_and_collect_with_an_identical_replay(self) -> None:
        shutil.copytree(ROOT / "scenarios/real", self.folder / "real")
        [run] = self.ask("run real/tls-gateway.yaml --set clock=virtual "
                         "--set vary.restart=[gateway] --out r")["runs"]
        self.assertEqual((run["verdict"], run["checks"]["cache-holds"]), ("pass", "pass"))
        self.assertEqual(len(of_kind(self.history(), "program-stopped")), 1)
        self.assertTrue(self.ask("replay r 1 --pcap --out again")["identical"])
        captures = (self.folder / "again").rglob("*.pcap")
        self.assertGreater(max(capture.stat().st_size for capture in captures), 10_000)

    def test_a_log_is_read_the_moment_that_it_grows(self) -> None:
        code = """\
time.sleep(5); os.makedirs("var/log"); os.symlink("now.txt", "var/log/app.txt")
for n in range(3):
    with open("var/log/now.txt", "a") as log: print("line", n, file=log)
    say("said"); time.sleep(7)
    if n == 1: os.rename("var/log/now.txt", "var/log/old.txt"); time.sleep(7)
"""
        patterns = [{"match": r"line \d", "event": "logged"}]
        self.play(journey(python(code, log="var/log/app.txt", events=patterns), road="1min"))
        logged, said = (of_kind(self.history(), kind) for kind in ("logged", "said"))
        self.assertEqual(len(logged), 3)
        for line, mark in zip(logged, said):
            self.assertAlmostEqual(line["t"], mark["t"], delta=0.001)

    def test_the_host_is_only_read(self) -> None:
        self.write("host.txt", "before")
        (self.folder / "host.txt").chmod(0o666)
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        code = f"""\
import socket
os.chdir("{self.folder}")
seen = open("host.txt").read()
for name in ("host.txt", "new.txt", "r/new.txt"): open(name, "w").write("after")
error = socket.socket().connect_ex({listener.getsockname()})
say("said", seen=seen, then=open("host.txt").read(), error=os.strerror(error))
"""
        [said] = self.said(code)
        self.assertEqual((said["seen"], said["then"], said["error"]),
                         ("before", "after", "Connection refused"))
        self.assertEqual(self.read("host.txt"), "before")
        self.assertEqual(list(self.folder.rglob("new.txt")), [])

    def test_a_secret_arrives_and_is_kept_nowhere(self) -> None:
        self.environment["TOKEN"] = secret = "two words \"=é"
        code = """\
import hashlib
token = os.environ["TOKEN"]
print(token)
say("said", sum=hashlib.sha1(token.encode()).hexdigest(), boot="words" in open("/proc/cmdline").read())
"""
        self.play(journey(python(code) | {"pass-env": ["TOKEN"]}))
        [said] = of_kind(self.history(), "said")
        self.assertEqual((said["sum"], said["boot"]), (hashlib.sha1(secret.encode()).hexdigest(), False))
        self.assertIn("[TOKEN]", self.read("r/runs/0001/programs/truck.app.stdout"))
        self.assertEqual([name for name, text in self.snapshot().items() if b"two words" in text], [])


class Trouble(GuestTest):
    def test_spinning_on_calls_costs_time_and_stays_repeatable(self) -> None:
        code = """\
import socket
idle = socket.socket(type=socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)
def receive():
    try: idle.recv(1)
    except BlockingIOError: pass
for spin in (time.time, receive, os.sched_yield):
    end = time.monotonic() + 3
    while time.monotonic() < end: spin()
    say("said")
"""
        times = [event["t"] for event in self.said(code, road="10s")]
        self.assertAlmostEqual(times[2] - times[1], 3, delta=0.01)
        self.assertTrue(of_kind(self.history(), "virtual-time")[0]["repeatable"])
        self.assertTrue(self.ask("replay r 1")["identical"])

    def test_spinning_without_calls_is_counted_and_named(self) -> None:
        code = """\
import signal
signal.signal(signal.SIGALRM, lambda *_: (say("said"), os._exit(0)))
time.sleep(1); signal.setitimer(signal.ITIMER_REAL, 0.3)
while True: pass
"""
        self.assertEqual(len(self.said(code, guest={"patience": "300ms"})), 1)
        [timing] = of_kind(self.history(), "virtual-time")
        self.assertEqual((timing["repeatable"], timing["spinning"]), (False, "app on truck"))
        again = self.ask("replay r 1")
        self.assertEqual((again["deterministic"], again["same_outages"]), (False, True))

    def test_running_out_of_memory_is_an_error_and_no_crash(self) -> None:
        code = "import mmap; mmap.mmap(-1, 200 << 20, mmap.MAP_PRIVATE | mmap.MAP_POPULATE)"
        [run] = self.play(journey(python(code), guest={"memory": "128MiB"}))
        self.assertEqual(run["verdict"], "error")
        self.assertIn("ran out of its 128 MiB of memory; give it more with 'guest.memory'", run["error"])

    def test_a_missing_program_is_named(self) -> None:
        [run] = self.play(journey({"run": ["no-such-program"]}))
        self.assertIn("no-such-program on truck cannot be started", run["error"])

    def test_what_cannot_run_says_why(self) -> None:
        self.write("s.yaml", json.dumps(journey({"run": ["true"]})))
        self.execute(self.confined("run s.yaml --set clock=real"), 3, "cannot make namespaces")
        refusal = self.execute(self.confined("run s.yaml", "ptrace"), 3, "'clock: real'").stderr
        self.assertIn("ptrace: Operation not permitted", refusal)
        needs = {need["name"]: need["ok"] for need in self.ask("doctor")["requirements"]}
        self.assertEqual((needs["guest-kernel"], needs["namespaces"]), (True, False))
        self.shell("NOTSPOT_GUEST_KERNEL=gone notspot run s.yaml", 3, "'clock: real'")
        for setting, saying in [("speed=2", "'speed' goes only with 'clock: real'"),
                                ("guest.date=12:00", "takes a date"),
                                ("guest.date=2031-02-30", "takes a date"),
                                ("guest.date=2200-01-01", "from 1970 to 2199"),
                                ("guest.memory=1MB", "between 128MiB and 64GiB"),
                                ("guest.date=2030-01-01 --set clock=real", "only with 'clock: virtual'")]:
            self.shell(f"notspot run s.yaml --set {setting}", 2, saying)


class Killing(GuestTest):
    def guest_processes(self) -> dict[int, int]:
        """Those of this test's copy of the kernel, each with its session."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            try:
                if (folder / "cmdline").read_bytes().startswith(bytes(self.top / "guest")) or (
                        folder / "exe").readlink() == self.top / "guest/linux":
                    found[int(folder.name)] = os.getsid(int(folder.name))
            except OSError:
                continue
        return found

    def start(self, guests: int) -> tuple["subprocess.Popen[str]", dict[int, int]]:
        outages = [f"{n + 1}h" for n in range(guests)]
        self.write("s.yaml", json.dumps(journey(python(NEVER_RESTS), vary={"outage": outages})))
        command = self.confined(f"run s.yaml --out r --strategy sequential -j {guests} --json")
        run = subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True,
                               stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(run.communicate)
        self.addCleanup(run.kill)
        self.eventually(lambda: sum(b'"step"' in file.read_bytes()
                                    for file in self.folder.rglob("*.jsonl")) == guests)
        return run, self.guest_processes()

    def expect_error(self, run: "subprocess.Popen[str]", saying: str) -> None:
        run.wait(60)
        assert run.stdout
        [logged] = json.load(run.stdout)["runs"]
        self.assertEqual((run.returncode, logged["verdict"]), (3, "error"))
        self.assertIn(saying, logged["error"])
        self.assertEqual(self.guest_processes(), {})

    def test_a_killed_guest_is_an_error(self) -> None:
        run, processes = self.start(1)
        [kernel] = set(processes.values())
        os.kill(kernel, signal.SIGKILL)
        self.expect_error(run, "the guest was ended by signal 9")

    def test_a_process_that_the_host_kills_is_no_crash(self) -> None:
        run, processes = self.start(1)
        started = {pid: int(Path(f"/proc/{pid}/stat").read_text().split()[21]) for pid in processes}
        os.kill(max(processes, key=lambda pid: (started[pid], pid)), signal.SIGKILL)
        self.expect_error(run, "the guest's kernel panicked")

    def test_guests_are_pinned_and_die_with_notspot(self) -> None:
        run, processes = self.start(2)
        self.assertEqual(len(set(processes.values())), 2)
        self.assertEqual({len(os.sched_getaffinity(pid)) for pid in processes}, {1})
        run.kill()
        self.eventually(lambda: not self.guest_processes())


if __name__ == "__main__":
    unittest.main()
