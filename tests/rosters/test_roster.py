import io
import zipfile

import pytest

from games.rosters.decoding import MAX_BYTES
from games.rosters.errors import UnreadableRoster
from games.rosters.roster import MAX_ROWS, Row, parse_roster

SHEET = "Name;Email\nZoë Müller;zoe@example.org\nBo;BO@Example.org\n"


def people(source):
    """Each person's candidates."""
    rows = parse_roster(source)
    return [" ".join(row.usernames + row.emails) for row in rows if not row.heading]


def refusal(source):
    with pytest.raises(UnreadableRoster) as caught:
        parse_roster(source)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "al\nbo\ncy",
        "AL\r\n\r\n  Bo \r\ncy\r\n\r\n",
        "al\rbo\rcy",
        "al, bo, cy",
        "al;bo;cy;",
        "al\tbo\tcy",
        "al, bo,\ncy",
        "al,\nbo,\ncy",
        "@al @bo @cy",
        "@al, @bo\n@cy",
        "\"al\"\n'bo'\n\u201ccy\u201d",
        '"al\nbo\n"cy"',
        "1. al\n2) bo\n- cy",
        "\ufeffal\u200b\n\xa0bo\ncy",
        "al\nbo\nAl\n@BO\ncy",
        "sep=;\nal\nbo\ncy",
        "Username\nal\nbo\ncy",
        "Players:\nal, bo, cy",
        "Tuesday club\n\nal\nbo\ncy",
        "Roster\nal\nbo\ncy",
        "Leaf Cutters\n\nal\nbo\ncy",
        "Name or email\nal\nbo\ncy",
        "Team name,Name/Email\nred,al\nred,bo\nblue,cy",
        "```\n| Name | Town |\n|---|---|\n| al | Leeds |\n| bo | York |\n| cy | York |\n```",
        "Members\nNames\nal\nbo\ncy",
        "Ant Hill 2026;;\n;;\nNo.;User name;Town\n1;al;Leeds\n2;bo;York\n3;cy;\n;;\n",
        "Printed,2026-05-01\nFirst name,Last name,Handle\nAlan,Ash,al\nBob,Bay,bo\nCyd,Cox,cy",
        'Player,Notes\nal,"two\nlines, too"\nbo,\ncy,"says ""hi"""',
        "1,al,1500\n2,bo,1400\n3,cy,1300",
        "Al Ash (@al)\nBo Bay @bo\ncy",
    ],
)
def test_names_as_people_write_them(text):
    assert people(text) == people(text.encode()) == ["al", "bo", "cy"]


@pytest.mark.parametrize(
    "text",
    [
        "al@x.org\nBO@X.org",
        "al@x.org bo@x.org",
        "al@x.org, bo@x.org.",
        "Al Ash <al@x.org>, Bo Bay <bo@x.org>",
        '"Ash, Al" <al@x.org>, "Bay, Bo" <bo@x.org>',
        "Ash, Al <al@x.org>; Bay, Bo <bo@x.org>",
        "mailto:al@x.org\n<bo@x.org>",
        "E-mail address\nal@x.org\nbo@x.org",
        "First name,Surname,Email\nAl,Ash,al@x.org\nBo,Bay,bo@x.org",
        "Imię i nazwisko;Poczta\nAl Ash;al@x.org\nBo Bay;bo@x.org",
    ],
)
def test_emails_as_people_write_them(text):
    assert people(text) == ["al@x.org", "bo@x.org"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert parse_roster(SHEET.encode(encoding)) == (
        Row(1, "Name, Email", heading=True),
        Row(2, "Zoë Müller, zoe@example.org", emails=("zoe@example.org",)),
        Row(3, "Bo, BO@Example.org", ("bo",), ("bo@example.org",)),
    )


def test_line_numbers_are_those_of_the_file():
    rows = parse_roster('sep=,\nName,Notes\n\nal,"one\ntwo"\nbo,\n')
    assert [row.line for row in rows] == [2, 4, 6]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("anan\nbo\ncy", "anan"),
        ("al\nbo@x.org\ncy@x.org", "al"),
        ("al,\nbo,bo@x.org", "al"),
        ("al,al@x.org\nbo,bo@x.org", "al al@x.org"),
        ("player1\nplayer2", "player1"),
        ("007\nbo", "007"),
        ("Anna Smith\nbo\ncy", ""),
        ("al\nplayer\ncy", "al"),
    ],
)
def test_a_real_first_row_is_a_person(text, first):
    assert not any(row.heading for row in parse_roster(text))
    assert people(text)[0] == first


@pytest.mark.parametrize(
    ("text", "name"), [("player\nbo", "player"), ("Player", "player"), ("al,n/a\nbo,b@x.org", "al")]
)
def test_a_doubtful_heading_can_still_be_looked_up(text, name):
    first = parse_roster(text)[0]
    assert (first.heading, first.usernames) == (True, (name,))


def test_a_row_that_can_be_nobody_is_kept_for_the_preview():
    assert parse_roster("al\n\u0410nna\nbo@\n")[1:] == (Row(2, "\u0410nna"), Row(3, "bo@"))


def test_a_workbook_is_named_as_one_even_if_it_is_too_large():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as workbook:
        workbook.writestr("xl/workbook.xml", "x" * MAX_BYTES)
    error = refusal(data.getvalue())
    assert (error.code, ".xlsx" in error.detail) == ("not_text", True)


@pytest.mark.parametrize(
    ("source", "code"),
    [
        (b"%PDF-1.7", "not_text"),
        (bytes(range(256)), "not_text"),
        ("al\nbo".encode("utf-16-le"), "not_text"),
        ("al\x00bo", "not_text"),
        (b"", "empty"),
        ("\n ;; \n", "empty"),
        ("Name,Email\n", "empty"),
        (b"a" * (MAX_BYTES + 1), "too_large"),
        ("\n".join(f"p{n}" for n in range(MAX_ROWS + 1)), "too_many_rows"),
        (",".join(f"p{n}" for n in range(MAX_ROWS + 1)), "too_many_rows"),
    ],
    ids=range(10),
)
def test_refusals(source, code):
    assert refusal(source).code == code


def test_the_limit_counts_people_only():
    assert len(people("Name\n" + "\n\n".join(f"p{n}" for n in range(MAX_ROWS)))) == MAX_ROWS
