"""Reads the cells of a workbook. `chessdada.files.workbooks` runs this in a child process."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time
from io import BytesIO, StringIO
from typing import Any
from xml.etree import ElementTree

import python_calamine as calamine

MAX_CHARACTERS = 10_000_000  # Many cells can share one long text. An empty cell counts as one.
HUGE_ROWS = 100_000  # A sheet with fewer may have formulas that give empty cells.
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class TooLarge(Exception):
    pass


class Unreadable(Exception):
    pass


@dataclass
class Extras:
    """What calamine does not report of a sheet. Rows and columns count from 0."""

    hidden: list[range] = field(default_factory=list)
    merged: list[tuple[range, int]] = field(default_factory=list)  # the rows, and the column
    is_huge: bool = False  # Calamine would take too long to load it, only to have it refused.


def read(saved: bytes, most: int, wanted: list[str]) -> dict[str, list[Any] | None]:
    """Return the rows of the visible sheets that have any. A sheet past `most` rows has None.

    `wanted` has the names of the sheets to read, in small letters, and is empty for all.
    """
    try:
        return _sheets(saved, most, wanted)
    except (MemoryError, TooLarge):
        raise TooLarge from None
    except Exception as error:  # Each of three libraries has its own errors for a damaged file.
        # Calamine has a limit of its own on the cells of a sheet.
        raise (TooLarge if "limit exceeded" in str(error) else Unreadable) from None


def _sheets(saved: bytes, most: int, wanted: list[str]) -> dict[str, list[Any] | None]:
    book = calamine.CalamineWorkbook.from_filelike(BytesIO(saved))
    shown = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
    names = [each.name for each in book.sheets_metadata if (each.typ, each.visible) == shown]
    is_ods = b"opendocument" in saved[:100]
    all_extras, characters = _extras(saved, is_ods), 0
    sheets: dict[str, list[Any] | None] = {}
    for name in names:
        extras = all_extras.get(name, Extras())
        if wanted and name.casefold() not in wanted:
            sheets[name] = []
        elif extras.is_huge:
            sheets[name] = None
        elif (sheet := book.get_sheet_by_name(name, load_merged_cells=not is_ods)).start:
            rows = {}
            for line, row in enumerate(sheet.iter_rows()):
                cells = [""] * sheet.start[1] + [_text(cell) for cell in row]
                if (characters := characters + len(cells) + sum(map(len, cells))) > MAX_CHARACTERS:
                    raise TooLarge
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    rows[line] = cells
                if len(rows) > most:
                    break
            for (top, column), (bottom, _) in [] if is_ods else sheet.merged_cell_ranges:
                extras.merged.append((range(top, bottom + 1), column))
            if len(rows) > most:
                sheets[name] = None
            elif rows:
                sheets[name], most = list(_with_extras(rows, extras)), most - len(rows)
    return sheets


def _text(cell: object) -> str:
    """Return a cell as it would be typed. Dates and times are in ISO form."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell).strip()


def _with_extras(rows: dict[int, list[str]], extras: Extras) -> Iterator[tuple[object, ...]]:
    """Yield each row's number and cells, whether it is hidden, and what is merged into it."""
    from_above, end = defaultdict(list), max(rows, default=0) + 1
    for lines, column in extras.merged:
        for text in filter(None, rows.get(lines.start, [])[column : column + 1]):
            for line in range(lines.start + 1, min(lines.stop, end)):
                from_above[line].append((column, text))
    hidden = {line for lines in extras.hidden for line in range(lines.start, min(lines.stop, end))}
    for line, cells in rows.items():
        yield line + 1, cells, line in hidden, from_above[line]


def _extras(saved: bytes, is_ods: bool) -> dict[str, Extras]:
    if not saved.startswith(b"PK"):
        return dict(_xls_extras(saved))
    parts = zipfile.ZipFile(BytesIO(saved))
    if "xl/workbook.xml" in parts.namelist():
        return dict(_xlsx_extras(parts))
    return dict(_ods_extras(parts)) if is_ods else {}


def _xls_extras(saved: bytes) -> Iterator[tuple[str, Extras]]:
    import xlrd  # Only this old format needs it.

    book = xlrd.open_workbook(
        file_contents=saved,
        formatting_info=True,
        ignore_workbook_corruption=True,
        logfile=StringIO(),
    )
    for sheet in book.sheets():
        hidden = [range(line, line + 1) for line, row in sheet.rowinfo_map.items() if row.hidden]
        yield sheet.name, Extras(hidden)


def _xlsx_extras(parts: zipfile.ZipFile) -> Iterator[tuple[str, Extras]]:
    links = ElementTree.parse(parts.open("xl/_rels/workbook.xml.rels")).getroot()
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.parse(parts.open("xl/workbook.xml")).iterfind(".//{*}sheet"):
        target = next(targets.get(id) for name, id in sheet.items() if name.endswith("}id"))
        if not target:  # A sheet of macros has no part.
            continue
        xml = parts.read(target[1:] if target.startswith("/") else f"xl/{target}")
        extras, line = Extras(is_huge=xml.count(b"</c></row>") > HUGE_ROWS), 0
        may_hide_rows = not extras.is_huge and re.search(rb'row [^>]*hidden="[1t]', xml)
        for _, element in ElementTree.iterparse(BytesIO(xml)) if may_hide_rows else ():
            if element.tag.endswith("}row"):
                line = int(element.get("r", line + 1))
                if element.get("hidden") in ("1", "true"):
                    extras.hidden.append(range(line - 1, line))
                element.clear()
        yield sheet.get("name", ""), extras


def _ods_extras(parts: zipfile.ZipFile) -> Iterator[tuple[str, Extras]]:
    extras, line = Extras(), 0
    for _, element in ElementTree.iterparse(parts.open("content.xml")):
        if element.tag == f"{ODS}table":
            yield element.get(f"{ODS}name", ""), extras
            extras, line = Extras(), 0
        elif element.tag == f"{ODS}table-row":
            lines, column = range(line, line + int(element.get(f"{ODS}number-rows-repeated", 1))), 0
            if element.get(f"{ODS}visibility", "visible") != "visible":
                extras.hidden.append(lines)
            for cell in element:
                if (height := int(cell.get(f"{ODS}number-rows-spanned", 1))) > 1:
                    extras.merged.append((range(line, line + height), column))
                column += int(cell.get(f"{ODS}number-columns-repeated", 1))
            line = lines.stop
            element.clear()
