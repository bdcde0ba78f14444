"""Give a process, and all that it starts, long turns on a core. For Linux 6.12 and later.

The tests keep more processes busy than there are cores. With the usual turn of a few
milliseconds, each spends a part of it refilling the caches that the others have emptied.
"""

import ctypes
import os
import platform
import struct
import sys

SLICE_NS = 20_000_000
# Debian 12 has this call neither in its C library nor in its `chrt`.
SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}
# Size, policy, flags, nice, priority, runtime, deadline and period.
SCHED_ATTR = struct.Struct("IIQiIQQQ")

if __name__ == "__main__":
    pid = int(sys.argv[1])
    nice = os.getpriority(os.PRIO_PROCESS, pid)
    wanted = SCHED_ATTR.pack(SCHED_ATTR.size, os.SCHED_OTHER, 0, nice, 0, SLICE_NS, 0, 0)
    call = SCHED_SETATTR.get(platform.machine())
    if not call or ctypes.CDLL(None).syscall(call, pid, wanted, 0):
        print("The turns on a core stay as they are, so the tests may take longer.")
