"""A client that takes in little at a time."""

import socket


def ask_slowly(port, person, path, buffer):
    """A socket that has sent a GET, and read nothing yet."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    line.settimeout(120)
    line.connect(("127.0.0.1", port))
    login = f"Authorization: Bearer {person.token}"
    line.sendall(f"GET /api/v1/{path} HTTP/1.1\r\nHost: a\r\n{login}\r\n\r\n".encode())
    return line
