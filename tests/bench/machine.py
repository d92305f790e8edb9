"""What a process costs, as Linux tells it."""

import re
from pathlib import Path


def resident_kb(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
