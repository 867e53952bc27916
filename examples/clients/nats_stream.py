"""Makes the stream `readings` on this machine's NATS server, and prints what the stream stores."""

import socket

STREAM = (
    '{"name": "readings", "storage": "memory", "duplicate_window": 3600000000000,'
    ' "republish": {"src": "readings", "dest": "stored"}}'
)

server = socket.create_connection(("localhost", 4222))
server.sendall(
    f'CONNECT {{"verbose": false}}\r\nSUB stored 1\r\nSUB made 2\r\n'
    f"PUB $JS.API.STREAM.CREATE.readings made {len(STREAM)}\r\n{STREAM}\r\n".encode()
)
for line in server.makefile():
    if line.startswith("PING"):
        server.sendall(b"PONG\r\n")
    elif not line.startswith("MSG"):
        print(line.strip())
