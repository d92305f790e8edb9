"""All that programs may rely on, as one fact for each route, message, field, flag and setting.

`python -m tests.promises.surface` adds what is new to `surface.json`. It refuses to record a break.
"""

import argparse
import hashlib
import inspect
import json
import os
import re
import sys
from dataclasses import is_dataclass
from functools import reduce
from operator import getitem
from pathlib import Path
from pkgutil import resolve_name

import django
import msgspec
from django.urls import get_resolver

from tests.harness.served import ROOT

FILE = Path(__file__).with_name("surface.json")
OURS = ("chessdada", "games", "lobby", "ratings")
LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
TAKES = " takes "
# Only our own pages and the demo use these, as the manual says.
UNPROMISED = (
    "Page /puzzles/next",
    "Page /notices/read",
    "Python ratings.corrections:Grounds takes at",
)


def current():
    ways_in = (_routes, _lichess, _pages, _health_check, _messages)
    kinds = (*ways_in, _commands, _settings, _python, _migrations)
    facts = {key: fact for kind in kinds for key, fact in kind() if key not in UNPROMISED}
    return json.loads(json.dumps(facts, default=str))


def promised():
    return json.loads(FILE.read_text())


def breaks(before, now):
    """What a program that was written against `before` could trip on."""
    found = [f"{key} is gone" for key in before if key not in now]
    for key, fact in now.items():
        owner = key.rpartition(".")[0] if "." in key.partition(TAKES)[2] else key.split(TAKES)[0]
        if key in before:
            found += [f"{key} {how}" for how in _narrowings(before[key], fact, TAKES in key)]
        elif TAKES in key and fact.get("required") and owner in before:
            found.append(f"{key} is new, and required")
    return found


def _narrowings(old, new, is_input):
    for name in old.keys() | new.keys():
        was, now = old.get(name), new.get(name)
        if was == now:
            continue
        if name == "required":
            harmless = not now if is_input else now
        elif name == "types":
            harmless = set(was) <= set(now) if is_input else set(now) <= set(was)
        elif name == "enum":  # Clients ignore values that they do not know.
            harmless = now is None or (set(was) <= set(now) if was else not is_input)
        elif name in (*LOWER, *UPPER):
            harmless = now is None or (was is not None and (now < was) == (name in LOWER))
        else:
            harmless = now is None and name == "pattern"
        if not harmless:
            yield f"had {name} {was}, and has {now}"


def _fields(key, schema, document, required=True):
    """A JSON schema's value and everything in it. An array's items are under `[]`."""
    options = list(_options(schema, document))
    fact = {"types": sorted({each.get("type", "any") for each in options}), "required": required}
    values = [each.get("enum") for each in options if each.get("type") != "null"]
    if all(values):
        fact["enum"] = sorted(value for each in values for value in each)
    if TAKES in key:
        for each in (schema, *options):
            fact |= {
                name: each[name] for name in (*LOWER, *UPPER, "pattern", "default") if name in each
            }
    yield key, fact
    for each in options:
        for name, inner in each.get("properties", {}).items():
            yield from _fields(f"{key}.{name}", inner, document, name in each.get("required", ()))
        if each.get("items"):
            yield from _fields(f"{key}.[]", each["items"], document)


def _options(schema, document):
    if "$ref" in schema:
        yield from _options(reduce(getitem, schema["$ref"].split("/")[1:], document), document)
    elif "anyOf" in schema:
        for each in schema["anyOf"]:
            yield from _options(each, document)
    else:
        yield {"type": "string", **schema} if "enum" in schema else schema


def _routes():
    from chessdada.api import api

    document = json.loads(json.dumps(api.get_openapi_schema()))
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            key = f"{method.upper()} {path}"
            yield key, {"signed_in": "security" in operation}
            for each in operation["parameters"]:
                yield from _fields(
                    key + TAKES + each["name"], each["schema"], document, each["required"]
                )
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from _fields(f"{key}{TAKES}body", body["schema"], document)
            for media, body in operation["responses"]["200"].get("content", {}).items():
                yield from _fields(f"{key} gives {media}", body["schema"], document)
    yield from _fields("An error gives json", document["components"]["schemas"]["Error"], document)


def _scopes(key, needs):
    yield key, {}
    yield (
        f"{key}{TAKES}a token",
        {"required": needs is not None}
        | ({} if needs is None else {"enum": ["sign-in", *sorted(needs)]}),
    )


def _lichess():
    from chessdada.lichess.adapter import ROUTES

    for route in ROUTES:
        yield from _scopes(f"{route.method} {route.path}", route.needs)


def _pages(patterns=None, prefix="/"):
    for each in patterns or get_resolver().url_patterns:
        if not hasattr(each, "url_patterns") or each.namespace == "admin":
            yield f"Page {prefix}{each.pattern}", {}
        elif each.namespace != "api":
            yield from _pages(each.url_patterns, f"{prefix}{each.pattern}")


def _health_check():
    from chessdada.live import health

    yield f"Page {health.PATH}", {}


def sent_by_the_server(kind=None):
    import chessdada.services  # noqa: F401  (It imports every module that defines a message.)
    from chessdada.live.messages import Message

    for struct in (kind or Message).__subclasses__():
        if not (tag := struct.__struct_config__.tag).startswith("_"):
            yield tag, struct
        yield from sent_by_the_server(struct)


def _messages():
    from chessdada.api import socket_router
    from chessdada.refusal import Code

    def fields(key, struct):
        document = msgspec.json.schema(struct)
        return _fields(key, document, document)

    for type, handler in socket_router.handlers.items():
        yield from _scopes(f"Message {type}", handler.needs)
        yield from fields(f"Message {type}{TAKES}json", handler.decoder.type)
    for tag, struct in sent_by_the_server():
        yield from fields(f"Message {tag} gives json", struct)
    yield "Error codes", {"enum": sorted(Code)}


def _commands():
    from django.core.management import BaseCommand, get_commands, load_command_class

    usual = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in get_commands().items():
        if app.partition(".")[0] in OURS:
            yield f"Command {name}", {}
            actions = load_command_class(app, name).create_parser("", name)._actions
            places = [action for action in actions if not action.option_strings]
            for action in actions:
                if action.dest not in usual and action.default != argparse.SUPPRESS:
                    fact = {
                        "required": action.required,
                        "default": action.default,
                        "values": action.nargs,
                    }
                    for flag in action.option_strings or [f"argument {places.index(action) + 1}"]:
                        yield f"Command {name}{TAKES}{flag}", fact


def _settings():
    """Other tests hold the manual's table to the code."""
    table = (ROOT / "docs" / "settings.md").read_text()
    for name, default in re.findall(r"^\| `([A-Z_]+)` \| (?:`([^`]+)` \|)?", table, re.M):
        yield f"Setting {name}", {"default": default or None}


def _python():
    manual = (ROOT / "docs" / "promises.md").read_text()
    for module, names in re.findall(r"^\| `([a-z_.]+)` \| (.+?) \|", manual, re.M):
        for name in re.findall(r"`([\w.]+)`", names):
            key = f"Python {module}:{name}"
            yield key, {}
            signature = inspect.signature(resolve_name(f"{module}:{name}"), eval_str=True)
            if is_dataclass(result := signature.return_annotation):
                document = msgspec.json.schema(result)
                yield from _fields(f"{key} gives result", document, document)
            for place, each in enumerate(signature.parameters.values()):
                many = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
                fact = {"required": each.default is each.empty and not many}
                if each.kind is not each.KEYWORD_ONLY:
                    fact["place"] = place
                if isinstance(each.default, str | int):
                    fact["default"] = each.default
                yield key + TAKES + each.name, fact


def _migrations():
    for file in sorted(file for app in OURS for file in (ROOT / app).glob("**/migrations/0*.*")):
        digest = hashlib.sha256(file.read_text().encode()).hexdigest()[:16]
        yield f"Migration {file.relative_to(ROOT).as_posix()}", {"digest": digest}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    now = current()
    if FILE.exists() and (broken := breaks(promised(), now)):
        sys.exit("\n".join(broken))
    lines = (f"{json.dumps(key)}: {json.dumps(now[key], sort_keys=True)}" for key in sorted(now))
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
