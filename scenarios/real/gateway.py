"""A gateway that spools its readings on disk, and forwards them over TLS. It logs to a file."""

import logging
import os
import queue
import time
from pathlib import Path

import paho.mqtt.client as mqtt  # type: ignore[import]

SPOOL = Path("spool")


def spool_a_reading() -> Path:
    # The clock names it, so that no name comes again after a restart.
    reading = SPOOL / str(time.time_ns() // 1_000_000)
    reading.touch()
    logging.info("spooled reading %s", reading.name)
    return reading


def main() -> None:
    logging.basicConfig(filename="gateway.log", level=logging.INFO)
    SPOOL.mkdir(exist_ok=True)
    acknowledged: queue.SimpleQueue[int] = queue.SimpleQueue()

    client = mqtt.Client(client_id="gateway")
    client.tls_set("server.pem")
    client.on_connect = lambda *_: logging.info("uplink online")
    client.on_disconnect = lambda *_: logging.warning("uplink offline")
    client.on_publish = lambda _client, _data, message_id: acknowledged.put(message_id)
    client.reconnect_delay_set(1, 2)
    client.connect_async(os.environ["BROKER"], 8883, keepalive=2)
    client.loop_start()

    unsent = sorted(SPOOL.iterdir())
    under_way: dict[int, Path] = {}
    while True:
        unsent.append(spool_a_reading())
        while unsent and client.is_connected():
            reading = unsent.pop(0)
            under_way[client.publish("readings", reading.name, qos=1).mid] = reading
        time.sleep(0.5)
        while not acknowledged.empty():
            under_way.pop(acknowledged.get()).unlink()


if __name__ == "__main__":
    main()
