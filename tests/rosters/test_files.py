"""Lists saved from a spreadsheet."""

import csv
import sys
from io import StringIO

import pytest

from games.rosters import files
from games.rosters.files import MAX_FILE_BYTES, Sheet, UnclearSheet, choose_sheet, sheets_of
from games.rosters.lines import UnreadableRoster
from games.rosters.roster import MAX_ROWS, parse_roster
from tests.support.workbooks import ods, ods_row, ods_text, xlsx, zipped

ROWS = [
    [],
    ["", "Spring open; round 1"],
    [],
    ["", "Player", "Board", "Notes"],
    ["", "alma", 1, 'says "hi", twice'],
    ["", " Boris\u00a0", 2, "two\nlines\tand a tab"],
    ["", 1987, 3.5],
    ["", 123456789012, 4],
    ["", "007", 5, "a|b"],
    ["", "Zoë", 6, "zoe@example.org"],
    ["", "nobody", 7],
]


def accounts_among(names):
    return names & {"alma", "boris", "1987", "123456789012", "007"}


def read(data):
    return parse_roster(choose_sheet(sheets_of(data), accounts_among), accounts_among)


def people(data):
    return [row.username or row.address for row in read(data).rows if not row.heading]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_reads_as_its_csv(save):
    text = StringIO()
    csv.writer(text).writerows(ROWS)
    book, clean = read(save(Empty=[], Entrants=ROWS)), read(text.getvalue().encode())
    assert [row[1:] for row in book.rows] == [row[1:] for row in clean.rows]
    assert (book.column, book.columns) == (clean.column, clean.columns)
    assert [(row.line, row.username or row.address) for row in book.rows[2:]] == [
        *[(5, "alma"), (6, "boris"), (7, "1987"), (8, "123456789012"), (9, "007")],
        *[(10, "zoe@example.org"), (11, "")],
    ]


def test_a_cell_is_read_as_it_shows():
    def add(sheet):
        sheet.write_formula("A2", '=LOWER("BORIS")', None, "boris")
        sheet.write_url("A3", "mailto:zoe@example.org")
        sheet.write_comment("A1", "ask x@example.org")

    assert people(xlsx(add, A=[["alma"]])) == ["alma", "boris", "zoe@example.org"]
    comment = "<office:annotation><text:p>ask x@example.org</text:p></office:annotation>"
    in_two_styles = "<text:p>al<text:span>ma</text:span><text:s/></text:p>"
    assert people(ods(A=[ods_text(comment + in_two_styles)])) == ["alma"]


def test_a_hidden_sheet_is_left_out():
    book = xlsx(lambda sheet: sheet.hide(), Now=[["alma"]], Old=[["boris"], ["007"]])
    assert people(book) == ["alma"]


def test_the_longest_list_fits():
    rows = [[f"Player Number{n}", f"player.number{n}@example.org", n] for n in range(MAX_ROWS)]
    assert len(people(xlsx(A=rows))) == MAX_ROWS


def test_the_sheet_is_the_one_that_lists_people():
    cover, notes = Sheet("Cover", "Write to x@example.org"), Sheet("Notes", "Bring tea")
    members, former = Sheet("Members", "alma\nboris"), Sheet("Former", "007\n1987")
    assert choose_sheet([cover, members, notes], accounts_among) == members.text
    assert choose_sheet([members, former], accounts_among, "former") == former.text
    with pytest.raises(UnclearSheet, match="people: Members, Former"):
        choose_sheet([cover, members, former], accounts_among)
    with pytest.raises(UnclearSheet, match="no such sheet"):
        choose_sheet([members], accounts_among, "Former")


def with_a_cell_at(place):
    return xlsx(lambda sheet: sheet.write(place, "x"), A=[["alma"]])


X = "<text:p>x</text:p>"
REFUSED = {
    "oversized": (lambda: b"a" * (MAX_FILE_BYTES + 1), "larger than 512 KB"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls file, or has a password"),
    "cut short": (lambda: xlsx(A=ROWS)[:-200], "damaged"),
    "another zip": (lambda: zipped({"word/document.xml": "<a/>"}), "not an .xlsx"),
    "bad xml": (lambda: ods(A=["<table:table-cell <"]), "damaged"),
    "empty": (lambda: xlsx(A=[]), "no names"),
    "zip bomb": (lambda: zipped({"content.xml": b" " * 21 * 2**20}), "unpacks to over 20 MB"),
    "sheets": (lambda: ods(**{f"s{n}": [["a"]] for n in range(31)}), "over 30 sheets"),
    "long": (lambda: ods(A=[ods_row(["alma"], 20_000)]), "larger than 64 KB"),
    "sparse": (lambda: with_a_cell_at("CZ10000"), "far below or beside"),
    "far corner": (lambda: with_a_cell_at("XFD1048576"), "far below or beside"),
    "endless": (lambda: ods(A=[ods_row(ods_text(X, 16_000), 1_000_000)]), "too large"),
}
# These would take gigabytes, and only Linux caps the reader's memory.
CAPPED = {
    "far cell": lambda: with_a_cell_at("ALL50000"),
    "repeated cells": lambda: ods(A=[ods_row(ods_text(X, 16_000), 5_000)]),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusals_name_the_cause(kind):
    make, cause = REFUSED[kind]
    with pytest.raises(UnreadableRoster, match=cause):
        read(make())


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("kind", CAPPED)
def test_a_small_file_cannot_ask_for_all_the_memory(kind):
    with pytest.raises(UnreadableRoster, match="too large"):
        read(CAPPED[kind]())


def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(files, "_SECONDS", 0)
    with pytest.raises(UnreadableRoster, match="too long"):
        read(xlsx(A=ROWS))
