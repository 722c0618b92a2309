"""Workbooks for tests. Each keyword is a sheet's name, with its rows."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(then=lambda sheet: None, **sheets):
    """`then` is given the last sheet."""
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        then(sheet)
    return content.getvalue()


def ods(**sheets):
    """A row may be given as XML. Each sheet ends as LibreOffice ends a formatted one."""
    rest = ods_row('<table:table-cell table:number-columns-repeated="16384"/>', 1_000_000)
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(ods_row, rows))}{rest}</table:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{each}="{_ODF}:{each}:1.0"' for each in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(cells, times=1):
    if isinstance(cells, str) and cells.startswith("<table:table-row"):
        return cells
    inside = cells if isinstance(cells, str) else "".join(map(_ods_cell, cells or [""]))
    return f'<table:table-row table:number-rows-repeated="{times}">{inside}</table:table-row>'


def ods_text(xml, times=1):
    kind = f'office:value-type="string" table:number-columns-repeated="{times}"'
    return f"<table:table-cell {kind}>{xml}</table:table-cell>"


def _ods_cell(value):
    if isinstance(value, str):
        return ods_text(f"<text:p>{escape(value)}</text:p>") if value else "<table:table-cell/>"
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'


def zipped(parts):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return content.getvalue()


def cells_of(content):
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()
