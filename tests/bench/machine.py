"""What a process costs, as Linux tells it."""

import os
import platform
import re
import time
from pathlib import Path


def resident_kb(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def threads(pid):
    return int(re.search(r"Threads:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def descriptors(pid):
    """Since Linux 6.2 the folder's size is their number, which saves listing thousands."""
    folder = Path(f"/proc/{pid}/fd")
    return folder.stat().st_size or sum(1 for _ in folder.iterdir())


def cpu_seconds(pid):
    """User and system time, over all of its threads."""
    clock = (~pid << 3) | 2  # The process's CPU clock, as `clock_getcpuclockid` builds it.
    return time.clock_gettime(clock)


def description():
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    return f"{os.cpu_count()} cores of {model[1] if model else platform.machine()}"
