"""The system's limit on open files, of which each connection is one."""

import sys
from contextlib import suppress

# macOS calls its hard limit infinite, and then refuses anything above a number of its own.
WANTED = (1_048_576, 65_536, 24_576, 10_240)
RESERVED = 100  # for the database, templates, logs, and the connections that are being refused
REFUSED_AT_ONCE = 30

if sys.platform == "win32":

    def raise_limit() -> None:
        """Do nothing, since Windows does not limit sockets in this way."""

    def max_connections() -> int:
        return sys.maxsize

else:
    import resource

    def raise_limit() -> None:
        """Raise this process's soft limit as far as the system allows."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in WANTED:
            limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft == resource.RLIM_INFINITY or limit <= soft:
                return
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                return

    def max_connections() -> int:
        """Return how many connections can be served with files to spare for everything else."""
        soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return sys.maxsize if soft == resource.RLIM_INFINITY else max(soft - RESERVED, soft // 4)
