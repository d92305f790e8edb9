"""Saves rows as three other programs' libraries write workbooks."""

from datetime import date
from io import BytesIO

import openpyxl
import xlwt
from odf import opendocument, table, text


def xlsx(rows):
    return of_sheets({"List": rows}, "xlsx")


def xls(rows):
    return of_sheets({"List": rows}, "xls")


def ods(rows):
    return of_sheets({"List": rows}, "ods")


def _ods_cell(value):
    if value is None:
        return table.TableCell()
    if isinstance(value, date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, int):
        return table.TableCell(valuetype="float", value=value)
    (cell := table.TableCell(valuetype="string")).addElement(text.P(text=value))
    return cell


def _saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


WRITERS = [xlsx, xls, ods]


def _xlsx_of(sheets, hidden, merged):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for line in hidden:
            sheet.row_dimensions[line].hidden = True
        for first, last, column in merged:
            sheet.merge_cells(None, first, column, last, column)
    return _saved(book)


def _xls_of(sheets, hidden, merged):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        for first, last, column in merged:
            sheet.merge(first - 1, last - 1, column - 1, column - 1)
        for line, row in enumerate(rows):
            sheet.row(line).hidden = line + 1 in hidden
            for place, cell in enumerate(row):
                if cell is not None:
                    sheet.write(line, place, cell, *[as_date] * isinstance(cell, date))
    return _saved(book)


def _ods_of(sheets, hidden, merged):
    book = opendocument.OpenDocumentSpreadsheet()
    spans = {(first, column): last - first + 1 for first, last, column in merged}
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for number, row in enumerate(rows, 1):
            visibility = "collapse" if number in hidden else "visible"
            sheet.addElement(line := table.TableRow(visibility=visibility))
            for column, value in enumerate(row or [None], 1):
                line.addElement(cell := _ods_cell(value))
                if (number, column) in spans:
                    cell.setAttribute("numberrowsspanned", spans[number, column])
    return _saved(book)


def of_sheets(sheets, form="xlsx", hidden=(), merged=()):
    """Save rows by their sheets' names. `merged` has first and last rows and a column, from 1."""
    return {"xlsx": _xlsx_of, "xls": _xls_of, "ods": _ods_of}[form](sheets, hidden, merged)
