"""A program that reads a workbook from its input, and prints the rows of one sheet as JSON.

`chessdada.files.tables` runs it. It ends abruptly if the workbook asks for too much memory.
"""

import json
import sys
from contextlib import suppress
from datetime import datetime, time
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY_BYTES = 512 * 1024 * 1024
MAX_CHARACTERS = 10_000_000  # Many cells can share one long text. An empty cell counts as one.


def read(saved: bytes) -> dict[str, object]:
    book = CalamineWorkbook.from_filelike(BytesIO(saved))
    shown = [
        each.name
        for each in book.sheets_metadata
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    ]
    filled = [name for name in shown if book.get_sheet_by_name(name).height]
    rows, characters = [], 0
    for name in filled[:1]:
        for line, row in enumerate(book.get_sheet_by_name(name).iter_rows(), 1):
            cells = [_text(cell) for cell in row]
            characters += len(cells) + sum(map(len, cells))
            if characters > MAX_CHARACTERS:
                return {"fault": "size"}
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append((line, cells))
    return {"rows": rows, "other_sheets": filled[1:]}


def _text(cell: object) -> str:
    """Return a cell as it would be typed. Dates and times are in ISO form."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell).strip()


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS has no such limit. The time limit still holds.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        found = read(sys.stdin.buffer.read())
    except CalamineError as error:  # It has a limit of its own on the cells of a sheet.
        found = {"fault": "size" if "limit exceeded" in str(error) else "format"}
    print(json.dumps(found))


if __name__ == "__main__":
    main()
