"""A sensor on paho-mqtt: publishes numbered readings, and prints what it does as JSON lines."""

import argparse
import itertools
import json
import sys
import time

import paho.mqtt.client as mqtt  # type: ignore[import]


def say(event: str, **fields: object) -> None:
    # One write, so that lines from paho's thread and from ours cannot mix.
    sys.stdout.write(json.dumps({"event": event, **fields}) + "\n")


def connected(client: mqtt.Client, *_: object) -> None:
    client.publish("status/truck", "online", retain=True)
    say("told-user", state="online")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("broker")
    parser.add_argument("--qos", type=int, default=1)
    parser.add_argument("--every", type=float, default=0.2, help="seconds between readings")
    parser.add_argument("--keep-alive", type=int, default=2, help="in seconds")
    parser.add_argument("--queue", type=int, default=0, help="the most readings that may wait")
    options = parser.parse_args()

    client = mqtt.Client(client_id="truck")
    client.on_connect = connected
    client.on_disconnect = lambda *_: say("told-user", state="offline")
    client.will_set("status/truck", "offline", qos=1, retain=True)
    client.reconnect_delay_set(1, 2)
    client.max_queued_messages_set(options.queue)
    client.connect(options.broker, keepalive=options.keep_alive)
    client.loop_start()

    start = time.monotonic()
    for number in itertools.count(1):
        time.sleep(max(0, start + number * options.every - time.monotonic()))
        say("produced", id=number)
        client.publish("readings/truck", str(number), qos=options.qos)


if __name__ == "__main__":
    main()
