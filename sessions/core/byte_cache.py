import threading
from collections import OrderedDict


class ByteCache:
    """Keeps so many bytes, and drops what was used longest ago."""

    def __init__(self, room: int) -> None:
        self._room, self._size = room, 0
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str) -> bytes | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def put(self, key: str, value: bytes) -> None:
        with self._lock:
            self._size += len(value) - len(self._kept.get(key, b""))
            self._kept[key] = value
            while self._size > self._room:
                self._size -= len(self._kept.popitem(last=False)[1])
