"""Stand-ins on the loopback for Discord and Telegram, and for a proxy on the way to them."""

import json
import select
import socket
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "made-up_Secret0123456789abcdefghijk"
WEBHOOK = f"https://discord.com/api/webhooks/1001/{SECRET}"
TOKEN = f"2002:{SECRET}"
GROUP = -1009876543210


def eventually(check):
    """What `check` gives once that is true. The deadline only ends a test that has hung."""
    deadline = time.monotonic() + 90
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


@dataclass
class Post:
    path: str
    body: dict
    status: int

    @property
    def text(self):
        return self.body.get("content") or self.body["text"]


class _Loopback(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.address = f"127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Quiet(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass


class Service(_Quiet):
    def do_POST(self):
        self.post(json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}"))

    def post(self, body):
        mock, discord = self.server, self.path.startswith("/api/")
        text = body.get("content" if discord else "text", "")
        status, answer, headers = 200, {"id": "1"} if discord else {"ok": True}, {}
        if not 0 < len(text.encode("utf-16-le")) // 2 <= (2000 if discord else 4096):
            status, answer = 400, {"message": "Bad length"}
        elif mock.script or mock.standing:
            status, answer, headers = mock.script.pop(0) if mock.script else mock.standing
        mock.posts.append(Post(self.path, body, status))
        if discord:
            mock.discord_answers.wait()
        self.close_connection |= status is None
        if status:
            self.answer(status, answer, headers)

    def answer(self, status, answer, headers=()):
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST  # noqa: N815


class Chats(_Loopback):
    """Takes every message of a lawful length, unless told otherwise. Status None hangs up."""

    def __init__(self, tls=None, handler=Service):
        super().__init__(handler)
        self.posts, self.script, self.standing = [], [], None
        self.discord_answers = threading.Event()
        self.discord_answers.set()
        self.origin = f"{'https' if tls else 'http'}://{self.address}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def answer_once(self, status, body, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.script.append((status, body, named))

    def lines(self, path=""):
        """What readers see in the chats whose path holds this."""
        taken = [post for post in self.posts if post.status == 200 and path in post.path]
        return [line for post in taken for line in post.text.split("\n")]

    def has(self, text, path=""):
        return any(text in line for line in self.lines(path))


class _Tunnel(_Quiet):
    def do_CONNECT(self):
        self.server.asked.append(self.path)
        if self.server.closed or self.path != self.server.target.address:
            return self.send_error(403)
        with socket.create_connection(self.server.target.server_address) as far:
            self.send_response(200)
            self.end_headers()
            other = {far: self.connection, self.connection: far}
            while data := (end := select.select(list(other), [], [])[0][0]).recv(65536):
                other[end].sendall(data)
        return None


class Proxy(_Loopback):
    """Tunnels to one mock, and to nothing else."""

    def __init__(self, target):
        super().__init__(_Tunnel)
        self.target, self.asked, self.closed = target, [], False
