"""Saves rows as three other programs' libraries write workbooks."""

from datetime import date
from io import BytesIO

import openpyxl
import xlwt
from odf import opendocument, table, text


def xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return _saved(book)


def xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("List")
    as_date = xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for line, row in enumerate(rows):
        for place, cell in enumerate(row):
            if cell is not None:
                sheet.write(line, place, cell, *[as_date] * isinstance(cell, date))
    return _saved(book)


def ods(rows):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="List")
    book.spreadsheet.addElement(sheet)
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for cell in row or [None]:
            line.addElement(_ods_cell(cell))
    return _saved(book)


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
