"""Each kind of outage from a program's side: the errno, the netlink message, the address.

Expected values are those of connect(2), udp(7), rtnetlink(7), getaddrinfo(3) and the addresses of
docs/outages.md.
"""

import json
import os
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "safety"))
from place import PlaceTest  # type: ignore[import]

PROBE = {"run": ["/usr/bin/python3", "-S", "probe.py"], "ready": {"line": "listening"}}
MIRROR = {"run": ["/usr/bin/python3", "-S", "mirror.py"], "ready": {"line": "listening"}}
TRUCK, CLOUD, SPARE = "10.128.0.2", "10.128.0.6", "10.128.0.10"
PORTAL = "192.0.2.80"


class Probing(PlaceTest):  # type: ignore[misc]
    clock = "virtual"

    def play(self, *steps: str | dict[str, Any], link: object = "plain", length: str = "10s",
             devices: dict[str, Any] | None = None, **keys: Any) -> list[list[Any]]:
        """Returns what the probe saw in each step. A text is its orders, and the second an outage."""
        if "NOTSPOT_GUEST_KERNEL" in os.environ:
            self.environment["NOTSPOT_GUEST_KERNEL"] = os.environ["NOTSPOT_GUEST_KERNEL"]
        for name in ("probe.py", "mirror.py"):
            shutil.copy(Path(__file__).parent / "programs" / name, self.folder)
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        named = {f"s{n}": {"duration": length} |
                 ({"send": {"to": "probe", "line": step}, "outage": int(n == 1)}
                  if isinstance(step, str) else step) for n, step in enumerate(steps)}
        self.write("s.yaml", json.dumps({
            "devices": {"truck": {"link": link, "programs": [PROBE]},
                        "cloud": {"programs": [MIRROR]}} | (devices or {}),
            "process": {"start": "s0", "steps": named, "transitions": [" -> ".join(named)]},
            "files": ["probe.py", "mirror.py"], "recover": "0s", "max-lag": "5s",
            "clock": self.clock} | keys))
        # The probe logs nothing that a check reads, so there is no verdict.
        run = self.shell if self.clock == "virtual" else self.as_ordinary_user
        self.output = run("notspot run s.yaml --out out --strategy sequential", 3)
        lines = next((self.folder / "out/runs").rglob("*.jsonl")).read_text().splitlines()
        self.history = [json.loads(line) for line in lines]
        self.assertEqual(self.history[-1]["event"], "end", self.output.stdout)
        self.assertEqual(self.events("program-crashed"), [])
        seen: list[list[Any]] = []
        for event in self.history:
            if event["event"] == "step":
                seen.append([])
            elif event["event"] == "saw" and event["what"] != "netlink":
                seen[-1].append(event["result"])
        return seen

    def events(self, kind: str) -> list[dict[str, Any]]:
        return [event for event in self.history if event["event"] == kind]

    def netlink(self) -> list[str]:
        return [event["result"] for event in self.events("saw") if event["what"] == "netlink"]

    def assert_from(self, address: str, *peers: str) -> None:
        self.assertEqual([peer.split(":")[0] for peer in peers], [address] * len(peers))


class InRealTime(Probing):
    """What differs with the host's kernel and an ordinary user's rights."""
    clock = "real"

    def test_no_route_and_a_new_address(self) -> None:
        _, during, after = self.play("tcp", "connect; carrier", "tcp; look-up truck", length="1500ms",
                                     vary={"drop": "no-route", "return": "new-address"})
        self.assertEqual(during, ["ENETUNREACH", "0"])
        self.assert_from("10.192.0.2", *after)
        self.assertEqual(self.netlink()[-6:], ["no carrier", "DELROUTE", "DELADDR",
                                               "carrier", "NEWADDR", "NEWROUTE"])

    def test_a_resolver_a_portal_and_a_nat(self) -> None:
        before, during, after = self.play("keep udp", "fetch", "keep udp", length="1500ms", names="dns",
                                          vary={"drop": "portal", "return": "forgotten"})
        self.assertEqual(during, [[200, f"http://{PORTAL}/portal"]])
        self.assert_from("198.18.0.1", *before, *after)
        self.assertNotEqual(before, after)


class Drops(Probing):
    def test_no_route(self) -> None:
        before, during, after = self.play("keep tcp; keep udp", "connect; keep udp; carrier",
                                          "carrier; keep tcp; keep udp", vary={"drop": "no-route"})
        self.assertEqual(during, ["ENETUNREACH", "ENETUNREACH", "0"])
        self.assertEqual(after, ["1", *before])
        self.assertEqual(self.netlink()[-6:], ["no carrier", "DELROUTE", "DELADDR",
                                               "carrier", "NEWADDR", "NEWROUTE"])
        self.assertEqual(self.events("link-down")[0]["drop"], "no-route")

    def test_no_route_from_power_on(self) -> None:
        before, _, after = self.play("connect", "carrier", "connect",
                                     vary={"drop": "no-route", "power-on": "offline"})
        self.assertEqual(before + after, ["ENETUNREACH", "accepted"])

    def test_unreachable(self) -> None:
        # An open connection takes it for a soft error (RFC 1122, 4.2.3.9).
        _, during, after = self.play("keep tcp", "connect; udp; keep tcp; carrier", "connect",
                                     vary={"drop": "unreachable"})
        self.assertEqual(during + after, ["EHOSTUNREACH", "timeout", "timeout", "1", "accepted"])

    def test_large_packets(self) -> None:
        # The headers of IP and UDP take 28 bytes.
        _, during, after = self.play("tcp", "udp 572; tcp; udp 573; udp 3000", "udp 573; udp 3000",
                                     vary={"drop": "large-packets"})
        self.assert_from(TRUCK, *during[:2], *after)
        self.assertEqual(during[2:], ["timeout", "timeout"])

    def test_a_fade_spares_what_its_kind_spares(self) -> None:
        _, during, _ = self.play("tcp", "; ".join(["udp 573", "udp"] * 8), "tcp", length="20s",
                                 vary={"drop": "large-packets", "fade": "3s"})
        self.assert_from(TRUCK, *during[1::2])

    def test_dns(self) -> None:
        before, during, after = self.play(
            "look-up cloud; look-up CLOUD.; look-up nobody; ttl cloud", f"tcp {CLOUD}; look-up cloud",
            "look-up cloud", length="30s", names={"from": "dns", "ttl": "7s"}, vary={"drop": "dns"})
        self.assertEqual(before + after, [CLOUD, CLOUD, "EAI_NONAME", 7, CLOUD])
        self.assert_from(TRUCK, during[0])
        self.assertEqual(during[1], "EAI_AGAIN")

    def test_portal(self) -> None:
        _, during, after = self.play(
            "keep tcp", f"look-up anything.example; fetch; connect {CLOUD}; tcp; udp; ping; keep tcp",
            f"look-up cloud; connect {PORTAL}", names="dns", vary={"drop": "portal"})
        self.assertEqual(during, [PORTAL, [200, f"http://{PORTAL}/portal"], "accepted"] + 4 * ["timeout"])
        self.assertEqual(after, [CLOUD, "timeout"])

    def test_a_kind_that_touched_nothing_is_warned_of(self) -> None:
        for vary in ({"drop": "reset"}, {"drop": "large-packets"}, {"return": "forgotten"}):
            self.play("carrier", "udp", "udp", vary=vary, link={"nat": "1s"})
            [(key, value)] = vary.items()
            self.assertIn(f"'{key}: {value}' did nothing", self.output.stdout + self.output.stderr)
        self.play("keep tcp", "udp", "udp", vary={"drop": "reset"})
        self.assertEqual(self.events("no-effect"), [])


class Returns(Probing):
    def test_new_address(self) -> None:
        for link in ("plain", "wifi", "lte", "lr-wpan"):
            with self.subTest(link):
                before, _, _, after = self.play(
                    "keep tcp; keep udp", "carrier", "carrier",
                    "tcp; udp; address; look-up truck; keep tcp; keep udp",
                    link=link, length="4s", vary={"return": "new-address"})
                self.assert_from(TRUCK, *before)
                self.assert_from("10.192.0.2", *after[:4])
                self.assertEqual(after[4:], ["timeout", "ENETUNREACH"])
                self.assertEqual(self.netlink()[-4:], ["DELROUTE", "DELADDR", "NEWADDR", "NEWROUTE"])
                self.assertEqual(self.events("link-up")[0]["address"], "10.192.0.2")

    def test_forgotten(self) -> None:
        before, _, after = self.play("keep tcp; keep udp", "carrier", "keep tcp; keep udp; tcp; address",
                                     vary={"return": "forgotten"})
        self.assert_from("198.18.0.1", *before, *after[1:3])
        self.assertEqual([after[0], after[3]], ["timeout", TRUCK])
        self.assertNotEqual(before[1], after[1])
        self.assertEqual(self.events("link-up")[0]["flows"], 2)

    def test_a_server_on_the_device_is_reached_before_and_after(self) -> None:
        devices = {"truck": {"link": "plain", "programs": [MIRROR]}, "cloud": {"programs": [PROBE]}}
        asking = {"device": "cloud", "send": "keep tcp truck; tcp truck"}
        for comeback in ("forgotten", "new-address"):
            before, _, after = self.play(asking, {"outage": 1}, asking, devices=devices,
                                         vary={"return": comeback})
            self.assert_from(CLOUD, *before, after[1])
            self.assertEqual(after[0], "timeout")

    def test_the_clock_steps_once(self) -> None:
        for step, seconds in (("2h", 7200), ("-90s", -90)):
            [first], [second], [third], _, [last] = self.play(
                "date", "date", "date", {"outage": 1}, "date", vary={"clock-step": step})
            self.assertEqual([second - first, third - first, last - first], [0, seconds, seconds])
            self.assertEqual(self.events("link-up")[0]["clock-step"], seconds)


class WithNoZone(Probing):
    def test_a_nat_forgets_only_what_is_quiet(self) -> None:
        every = {"send": "keep tcp; keep udp; keep busy-tcp; keep busy-udp"}
        busy = {"send": "keep busy-tcp; keep busy-udp"}
        before, _, _, after = self.play(every, busy, busy, every, link={"nat": "15s"})
        self.assert_from("198.18.0.1", *before, *after[1:])
        self.assertEqual([after[0], *after[2:]], ["timeout", *before[2:]])
        self.assertNotEqual(before[1], after[1])
        self.assertEqual([event["protocol"] for event in self.events("nat-forgot")], ["tcp", "udp"])
        self.assertEqual(self.events("link-down"), [])

    def test_a_nat_carries_pings_errors_and_fragments_but_no_caller(self) -> None:
        devices = {"truck": {"link": {"nat": {}}, "programs": [MIRROR, PROBE]},
                   "cloud": {"programs": [MIRROR, PROBE]}}
        out, back = self.play({"send": {"to": "probe", "line": "ping; udp 1 9; udp 4000"}},
                              {"device": "cloud", "send": {"to": "probe", "line": "connect truck"}},
                              devices=devices)
        self.assertEqual(out[:2] + back, ["echo", "ECONNREFUSED", "timeout"])
        self.assert_from("198.18.0.1", out[2])

    def test_a_name_moves_and_its_server_retires(self) -> None:
        orders = {"send": f"look-up cloud; connect; connect {CLOUD}"}
        for names, leaves, met in (("hosts", "silence", "timeout"), ("dns", "refusals", "ECONNREFUSED")):
            change = {"move": {"name": "cloud", "to": "spare"},
                      "retire": {"device": "cloud", "leaves": leaves}}
            before, after = self.play(orders, orders | change, names=names,
                                      devices={"spare": {"programs": [MIRROR]}})
            self.assertEqual(before + after, [CLOUD, "accepted", "accepted", SPARE, "accepted", met])
            self.assertEqual([self.events(kind)[0]["device"] for kind in ("name-moved", "retired")],
                             ["spare", "cloud"])


if __name__ == "__main__":
    unittest.main()
