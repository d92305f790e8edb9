"""Turns a page of the manual into HTML whose links and images work on the site."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import cycle, pairwise, takewhile
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from chessdada.site.help import source

LONG_CELL = 50  # characters


@dataclass(frozen=True)
class Heading:
    text: str
    anchor: str


@dataclass(frozen=True)
class Page:
    """A page of the manual. Its `summary` is its first sentence, and `html` has no title."""

    url: str
    title: str
    summary: str
    headings: list[Heading]
    html: SafeString


@cache
def page(name: str) -> Page:
    """Return one of the pages in `source.NAMES`."""
    return render(name, (source.FOLDER / f"{name}.md").read_text(encoding="utf-8"))


def render(name: str, text: str) -> Page:
    """Render Markdown that starts with a title and a paragraph, as the page of this name."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    _, title, _, *body = markdown.parse(text)
    summary = re.split(r"(?<=\.) ", _plain_text(body[1]))[0]
    headings = []
    for index, token in enumerate(body):
        if token.type == "heading_open":
            words = _plain_text(body[index + 1])
            token.attrSet("id", _anchor(words))
            if token.tag == "h2":
                headings.append(Heading(words, _anchor(words)))
        elif token.type == "table_open":
            _label_cells(list(takewhile(lambda each: each.type != "table_close", body[index:])))
        elif token.children:
            token.children = list(_for_the_site(token.children, posixpath.dirname(name)))
    html = markdown.renderer.render(body, markdown.options, {})
    # A wide table or example scrolls by itself on a phone, so the keyboard must reach it.
    html = html.replace("<table", '<div class="help-table" tabindex="0"><table')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Page(_url(name), _plain_text(title), summary, headings, SafeString(html))


def _url(name: str) -> str:
    return reverse("help-page", args=[name])


def _anchor(heading: str) -> str:
    """Return a heading's anchor as GitHub makes it, so that one link works in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _plain_text(inline: Token) -> str:
    return "".join(
        " " if each.type == "softbreak" else each.content for each in inline.children or ()
    )


def _label_cells(table: list[Token]) -> None:
    """Give each cell its column's heading, if the table has too much text for a phone's width.

    The stylesheet then shows such a table's cells under one another.
    """
    texts = [(cell, _plain_text(text)) for cell, text in pairwise(table) if text.type == "inline"]
    headings = [text for cell, text in texts if cell.tag == "th"]
    if len(headings) > 2 and any(len(text) > LONG_CELL for _, text in texts):
        table[0].attrSet("class", "wordy")
        for (cell, _), heading in zip(texts, cycle(headings)):
            cell.attrSet("data-label", heading)


def _for_the_site(tokens: list[Token], folder: str) -> Iterator[Token]:
    """Point links and images at the site.

    A link to a page that the site does not show becomes plain text, followed by its file's name.
    """
    file_not_shown = ""
    for token in tokens:
        if token.type == "image":
            yield _image(token)
        elif token.type == "link_open":
            link = urlsplit(str(token.attrs["href"]))
            if link.path and not link.scheme:
                file = posixpath.normpath(posixpath.join("docs", folder, link.path))
                name = file.removeprefix("docs/").removesuffix(".md")
                if name not in source.NAMES:
                    file_not_shown = file
                    continue
                token.attrSet("href", link._replace(path=_url(name)).geturl())
            yield token
        elif token.type == "link_close" and file_not_shown:
            yield _html(
                " <small>(see <code>{}</code> in ChessDada’s source)</small>", file_not_shown
            )
            file_not_shown = ""
        else:
            yield token


def _image(token: Token) -> Token:
    """Return a screenshot that links to its full size, and whose space is kept while it loads."""
    file = posixpath.basename(str(token.attrs["src"]))
    with Image.open(source.IMAGES / file) as image:
        width, height = image.size
    return _html(
        '<a href="{0}"><img src="{0}" alt="{1}" width="{2}" height="{3}" loading="lazy"></a>',
        static(file),
        token.content,
        width,
        height,
    )


def _html(template: str, *values: object) -> Token:
    return Token("html_inline", "", 0, content=format_html(template, *values))
