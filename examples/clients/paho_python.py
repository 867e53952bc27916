"""paho for Python: a lasting session, its own thread, and a queue with no limit."""

import itertools
import os
import sys
import time

import paho.mqtt.client as mqtt  # type: ignore[import]


def say(line: str) -> None:
    sys.stdout.write(line + "\n")  # One write, so that two threads' lines cannot mix.


client = mqtt.Client(client_id="truck", clean_session=False)
client.on_connect = lambda *_: say('{"event": "told-user", "state": "online"}')
client.on_disconnect = lambda *_: say('{"event": "told-user", "state": "offline"}')
client.reconnect_delay_set(1, 4)
client.connect_async("cloud", keepalive=5)
client.loop_start()
for number in itertools.count(1):
    time.sleep(2)
    say(f'{{"event": "produced", "id": {number}}}')
    client.publish("readings", str(number), qos=int(os.environ["QOS"]))
