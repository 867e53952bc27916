"""Times a ping of the device's own broker, once a second."""

import json
import socket
import time

CONNECT = b"\x10\x0c\x00\x04MQTT\x04\x02\x00\x00\x00\x00"
PINGREQ = b"\xc0\x00"

broker = socket.create_connection(("localhost", 1883))
broker.sendall(CONNECT)
broker.recv(4)
while True:
    time.sleep(1)
    asked = time.monotonic()
    broker.sendall(PINGREQ)
    broker.recv(2)
    print(json.dumps({"event": "local-reply", "seconds": round(time.monotonic() - asked, 3)}))
