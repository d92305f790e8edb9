"""Django's `translate` and `url` tags, made to remember what they gave for a constant.

A page has about a hundred of them, which would otherwise take a quarter of its time.
"""

import re
from collections.abc import Callable

from django.template import Context, Library, Node, defaulttags
from django.template.base import Parser, Token
from django.templatetags import i18n
from django.utils.translation import get_language

register = Library()

_QUOTED = r"""("[^"]*"|'[^']*')"""
_CONSTANT = re.compile(rf"\w+ {_QUOTED}( context {_QUOTED})?")

Compiler = Callable[[Parser, Token], Node]


class _Remembered(Node):
    def __init__(self, node: Node) -> None:
        self._node, self._by_language = node, dict[str | None, str]()

    def render(self, context: Context) -> str:
        if (language := get_language()) not in self._by_language:
            self._by_language[language] = self._node.render(context)
        return self._by_language[language]


def _remembering(compile: Compiler) -> Compiler:
    def tag(parser: Parser, token: Token) -> Node:
        node = compile(parser, token)
        return _Remembered(node) if _CONSTANT.fullmatch(token.contents) else node

    return tag


register.tag("translate", _remembering(i18n.do_translate))
register.tag("url", _remembering(defaulttags.url))
