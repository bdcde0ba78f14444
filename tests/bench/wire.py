"""An HTTP client thin enough to leave a ratio alone: bytes out, and a parser written in C."""

import asyncio
import json
import re
import zlib
from time import perf_counter

import httptools


def request(path, headers, body=None, method="POST"):
    content = b"" if body is None else json.dumps(body).encode()
    headers = {"Host": "127.0.0.1", **headers}
    if body is not None:
        headers |= {"Content-Type": "application/json", "Content-Length": len(content)}
    lines = [f"{'GET' if body is None else method} {path} HTTP/1.1"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode() + content


class Refused(Exception):
    pass


class Line(asyncio.Protocol):
    """One connection, kept alive between requests."""

    def __init__(self, port):
        self.port, self.transport, self.answered = port, None, None

    async def connect(self):
        if self.transport is None:
            self.parser = httptools.HttpResponseParser(self)
            loop = asyncio.get_running_loop()
            self.transport, _self = await loop.create_connection(
                lambda: self, "127.0.0.1", self.port
            )

    async def ask(self, message):
        """The seconds from the first byte sent to the last received. The answer is in `body`."""
        await self.connect()
        self.body, self.answered = b"", asyncio.get_running_loop().create_future()
        self.sent = perf_counter()
        self.transport.write(message)
        arrived = await self.answered
        if (status := self.parser.get_status_code()) not in (200, 201):
            raise Refused(f"{status} {self.body[:200]!r}")
        return arrived - self.sent

    @property
    def own_port(self):
        return self.transport.get_extra_info("sockname")[1]

    def close(self):
        if self.transport:
            self.transport.close()

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, body):
        self.body += body

    def on_message_complete(self):
        if not self.answered.done():
            self.answered.set_result(perf_counter())

    def connection_lost(self, error):
        self.transport = None
        if self.answered and not self.answered.done():
            self.answered.set_exception(ConnectionError("The server hung up."))


class Stream(Line):
    """Server-Sent Events. `ask` returns at the first message, and `heard` fills from then on."""

    # What names an event in a message.
    MARK = re.compile(rb"^id: (\d+)$", re.MULTILINE)

    def __init__(self, port):
        super().__init__(port)
        self.heard, self.received, self.unzip = [], 0, None

    @staticmethod
    def mark_of(event):
        return str(event["seq"])

    def on_header(self, name, value):
        if (name.lower(), value) == (b"content-encoding", b"gzip"):
            self.unzip = zlib.decompressobj(zlib.MAX_WBITS | 16)

    def on_body(self, body):
        now = perf_counter()
        self.received += len(body)
        self.body += self.unzip.decompress(body) if self.unzip else body
        *messages, self.body = self.body.split(b"\n\n")
        for message in messages:
            self.hear(message, now)

    def hear(self, message, now):
        self.heard += [(mark.decode(), now) for mark in self.MARK.findall(message)]
        self.on_message_complete()


class PageStream(Stream):
    """A page's stream may send an entry again, so only a first sight counts."""

    MARK = re.compile(rb"event-([\w-]+)")
    messages = 0

    @staticmethod
    def mark_of(event):
        return event["id"]

    def hear(self, message, now):
        if message.startswith(b"data: ["):
            self.messages += 1
            fresh = {mark.decode() for mark in self.MARK.findall(message)} - dict(self.heard).keys()
            self.heard += [(mark, now) for mark in fresh]
            self.on_message_complete()
