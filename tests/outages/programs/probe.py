"""Does what each line of its input says, and reports what the kernel made of it."""

import errno
import json
import socket
import struct
import sys
import threading
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path

# From rtnetlink(7), netdevice(7) and ip(7).
ROUTING_MESSAGES = {16: "NEWLINK", 20: "NEWADDR", 21: "DELADDR", 24: "NEWROUTE", 25: "DELROUTE"}
LINK_ADDRESS_AND_ROUTE_GROUPS = 0x1 | 0x10 | 0x40
IFF_LOWER_UP = 0x10000
IP_MTU_DISCOVER = 10
PORT = 7

kept: dict[str, socket.socket] = {}
printing = threading.Lock()


def report(what: str, result: object) -> None:
    with printing:
        print(json.dumps({"event": "saw", "what": what, "result": result}), flush=True)


def watch_netlink() -> None:
    kernel = socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, socket.NETLINK_ROUTE)
    kernel.bind((0, LINK_ADDRESS_AND_ROUTE_GROUPS))
    while True:
        message = kernel.recv(65536)
        kind = ROUTING_MESSAGES[struct.unpack_from("H", message, 4)[0]]
        if kind == "NEWLINK":
            flags = struct.unpack_from("I", message, 24)[0]
            report("netlink", "carrier" if flags & IFF_LOWER_UP else "no carrier")
        elif kind.endswith("ADDR") or message[17] == 0:  # Of routes, only the default one.
            report("netlink", kind)


def connection(kind: socket.SocketKind, host: str, port: int = PORT) -> socket.socket:
    made = socket.socket(socket.AF_INET, kind)
    made.settimeout(1)
    made.setsockopt(socket.IPPROTO_IP, IP_MTU_DISCOVER, 0)
    made.connect((host, port))
    return made


def ask(through: socket.socket, size: int = 1) -> str:
    """The server says whom it heard, and pads its answer to the question's size."""
    through.send(b"?" * size)
    return through.recv(65536).decode().strip()


def tcp(host: str = "cloud") -> str:
    return ask(connection(socket.SOCK_STREAM, host))


def udp(size: str = "1", port: str = str(PORT)) -> str:
    return ask(connection(socket.SOCK_DGRAM, "cloud", int(port)), int(size))


def keep(name: str, host: str = "cloud") -> str:
    """Opens a flow the first time, and uses it again ever after."""
    if name not in kept:
        kept[name] = connection(socket.SOCK_DGRAM if "udp" in name else socket.SOCK_STREAM, host)
    return ask(kept[name])


def connect(host: str = "cloud") -> str:
    connection(socket.SOCK_STREAM, host)
    return "accepted"


def ping() -> str:
    asker = socket.socket(socket.AF_INET, socket.SOCK_DGRAM, socket.IPPROTO_ICMP)
    asker.settimeout(1)
    asker.sendto(struct.pack("!BBHHH", 8, 0, 0, 0, 1) + b"echo", ("cloud", 0))
    return asker.recv(100)[8:].decode()


def time_to_live(name: str) -> int:
    """The answer's last record ends with its time to live, its length and four bytes (RFC 1035)."""
    asker = connection(socket.SOCK_DGRAM, Path("/etc/resolv.conf").read_text().split()[1], 53)
    asker.send(struct.pack("!6H", 1, 0x100, 1, 0, 0, 0) + bytes([len(name)]) + name.encode() +
               struct.pack("!BHH", 0, 1, 1))
    return int.from_bytes(asker.recv(512)[-10:-6], "big")


def fetch() -> list[object]:
    with urllib.request.urlopen("http://cloud/readings", timeout=1) as page:
        return [page.status, page.url]


COMMANDS: dict[str, Callable[..., object]] = {
    "tcp": tcp, "udp": udp, "keep": keep, "connect": connect, "ping": ping, "fetch": fetch,
    "ttl": time_to_live,
    "look-up": socket.gethostbyname,
    "address": lambda: connection(socket.SOCK_DGRAM, "10.0.0.1").getsockname()[0],
    "carrier": lambda: Path("/sys/class/net/eth0/carrier").read_text().strip(),
    "date": lambda: round(time.time() - time.monotonic()),
}

threading.Thread(target=watch_netlink, daemon=True).start()
print("listening", flush=True)
for line in sys.stdin:
    time.sleep(0.1)  # A step's line comes at the very moment of a cut.
    for order in line.strip().split("; "):
        command, *arguments = order.split()
        try:
            report(order, COMMANDS[command](*arguments))
        except socket.gaierror as error:
            report(order, "EAI_AGAIN" if error.errno == socket.EAI_AGAIN else "EAI_NONAME")
        except OSError as error:
            report(order, errno.errorcode[error.errno] if error.errno else "timeout")
