"""Checks the name under which a site is to be reached."""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network

import idna
from django.core.management import CommandError

from chessdada.ops.install.machine import Machine

# The internet cannot reach these. A server that has only such addresses is behind a router.
LOCAL_NETWORKS = [
    ip_network(network)
    for network in (
        *("10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12"),
        *("192.168.0.0/16", "::1", "fc00::/7", "fe80::/10"),
    )
]
LOCAL_ENDINGS = (".home.arpa", ".internal", ".lan", ".local", ".localhost")


def cleaned(typed: str) -> str:
    """Return a name as DNS spells it, which is with letters, digits, hyphens and dots alone.

    The name may have been pasted from a browser, with `https://` and a slash around it.
    """
    bare = re.sub(r"(?i)^https?://|\.?/?$", "", typed.strip())
    with suppress(UnicodeError):
        name = idna.encode(bare, uts46=True).decode()
        if name.endswith(LOCAL_ENDINGS):
            raise CommandError(
                f"{name} works only on a local network, so it cannot get a certificate for HTTPS. "
                "Use a name in a domain that you own, such as chess.example.org."
            )
        if re.fullmatch(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]+", name):
            return name
    raise CommandError(
        f"{typed!r} is not a name for a site. Give a name such as chess.example.org, with no port "
        "or path. An IP address cannot be used."
    )


def problems(machine: Machine, name: str) -> list[str]:
    """Say what is certainly wrong with where a name points.

    A server behind a router does not know its public address, and many servers look their own name
    up as loopback. Neither counts as a problem: the wait for the certificate settles those cases.
    """
    own = _public(machine.ask(["hostname", "--all-ip-addresses"]).stdout.split())
    own_ipv4 = [address for address in own if ":" not in address]
    target = own_ipv4[0] if own_ipv4 else "this server's public address"
    advice = f"Where you manage your domain, give the name an A record with {target}"
    patience = "A change can take an hour to arrive."
    if not (found := machine.look_up(name)):
        return [f"The name {name} was not found. Check its spelling. {advice}. {patience}"]
    elsewhere = [each for each in _public(found) if each not in own and (own_ipv4 or ":" in each)]
    if not elsewhere:
        return []
    return [
        f"The name {name} points at {' and '.join(elsewhere)}, which is not this server. {advice}, "
        f"and delete its other A and AAAA records. {patience} If that address does lead to this "
        "server, add --skip-name-check."
    ]


def _public(addresses: list[str]) -> list[str]:
    return [
        address
        for address in addresses
        if not any(ip_address(address) in network for network in LOCAL_NETWORKS)
    ]
