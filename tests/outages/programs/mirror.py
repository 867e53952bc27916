"""Tells whoever asks, over TCP or UDP, the address and port that it sees."""

import socket
import threading

PORT = 7


def answer(peer: tuple[str, int], question: bytes) -> bytes:
    return f"{peer[0]}:{peer[1]}".encode().ljust(len(question))


def serve_connection(connection: socket.socket, peer: tuple[str, int]) -> None:
    try:
        while question := connection.recv(65536):
            connection.sendall(answer(peer, question))
    except OSError:
        pass


def serve_datagrams(server: socket.socket) -> None:
    while True:
        question, peer = server.recvfrom(65536)
        server.sendto(answer(peer, question), peer)


datagrams = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
datagrams.bind(("", PORT))
threading.Thread(target=serve_datagrams, args=[datagrams], daemon=True).start()
listener = socket.create_server(("", PORT))
print("listening", flush=True)
while True:
    threading.Thread(target=serve_connection, args=listener.accept(), daemon=True).start()
