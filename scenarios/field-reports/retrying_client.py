"""A paho client whose retry loop expects refusals and timeouts, and so dies of any other error."""

import itertools
import os
import time

import paho.mqtt.client as mqtt  # type: ignore[import]

EXPECTED: tuple[type[OSError], ...] = (
    (OSError,) if os.environ.get("CATCH") == "all" else (ConnectionRefusedError, TimeoutError))


def dial_again(client: mqtt.Client, *_: object) -> None:
    print("state offline")
    while True:
        try:
            client.reconnect()
            return
        except EXPECTED:
            time.sleep(1)


truck = mqtt.Client(client_id="truck", clean_session=False)
truck.on_disconnect = dial_again
truck.on_connect = lambda *_: print("state online")
truck.connect("cloud", keepalive=10)
truck.loop_start()
for number in itertools.count(1):
    print("made", number)
    truck.publish("readings", number, qos=1)
    time.sleep(5)
