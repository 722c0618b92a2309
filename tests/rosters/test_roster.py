import pytest

from games.rosters.lines import MAX_CHARACTERS, UnreadableRoster, text_of
from games.rosters.roster import MAX_ROWS, Row, UnclearColumn, parse_roster

# The last ones are strangers, whom a careless reading would invite.
ACCOUNTS = {"al", "bo", "cy", "1987", "anna", "name", "email", "player", "yes", "members"}


def read(source, column=None):
    text = source if isinstance(source, str) else text_of(source)
    return parse_roster(text, ACCOUNTS.intersection, column)


def people(source, column=None):
    found = (row.username or row.address for row in read(source, column).rows)
    return list(filter(None, found))


@pytest.mark.parametrize(
    "text",
    [
        "al\nbo\ncy",
        "AL\r\n\r\n  Bo \r\ncy\r\n\r\n",
        "al\rbo\rcy",
        "al, bo, cy",
        "al;bo;cy;",
        "al\tbo\tcy",
        "al,\nbo,\ncy",
        "@al @bo @cy",
        "\"al\"\n'bo'\n\u201ccy\u201d",
        "1. al\n2) bo\n- cy",
        "\ufeffal\u200b\n\xa0bo\ncy",
        "al\nbo\nAl\n@BO\ncy",
        "sep=;\nal\nbo\ncy",
        "Members\nUsername\nal\nbo\ncy",
        "Players:\nal, bo, cy",
        "Tuesday club\n\nal\nbo\ncy",
        "Team name,Who\nred,al\nred,bo\nblue,cy",
        "```\n| Who | Town |\n|---|---|\n| al | Leeds |\n| bo | York |\n| cy | York |\n```",
        "Members;;\n;;\nNo.;Player;Town\n1;al;Leeds\n2;bo;York\n3;cy;\n;;\n",
        "Printed,2026-05-01\nName,Rating,Handle\nAlan,1500,al\nBob,1400,bo\nCyd,1300,cy",
        "Name,Username\nAnna,al\nAl,bo\nBo,cy",
        "Player,Board,Paid\r\nal,1,yes\r\nBo,2,no\r\ncy ,3,yes\r\n",
        "Player,Board\nal,1\nbo,n/a\ncy,3",
        "Игрок;Доска\nal;1\nbo;2\ncy;3",
        'Who,Notes\nal,"two\nlines, too"\nbo,\ncy,"says ""hi"""',
        "1,al,1500\n2,bo,1400\n3,cy,1300",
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
        "Name,Email\nAnna,al@x.org\nBo,bo@x.org\nAl,AL@x.org",
        "Imię i nazwisko;Poczta\nAl Ash;al@x.org\nBo Bay;bo@x.org",
    ],
)
def test_addresses_as_people_write_them(text):
    assert people(text) == ["al@x.org", "bo@x.org"]


@pytest.mark.parametrize("column", [None, 0, 1])
@pytest.mark.parametrize("row", ["Anna,{}", "Anna <{}>", "Name,Email\nAnna,{}", "@anna {}"])
def test_a_row_with_an_address_is_never_matched_by_name(row, column):
    assert people(row.format("anna.k@x.org"), column) == ["anna.k@x.org"]
    for mistyped in ("anna.k@x", "anna.k@", "a@@x.org", "a@localhost", "=?utf-8?q?a?=@x.org"):
        assert people(row.format(mistyped), column) == []


def test_a_number_can_be_a_name():
    assert people("Player,Board\nal,1\n1987,2") == ["al", "1987"]


@pytest.mark.parametrize(
    ("text", "column", "chosen"),
    [
        ("First,Handle,Board\nAnna,bo,1\nAl,cy,2", 2, ["bo", "cy"]),
        ("al, bo,\ncy", 0, ["al", "bo", "cy"]),
    ],
)
def test_usernames_in_two_columns_need_a_choice(text, column, chosen):
    with pytest.raises(UnclearColumn, match=r"1 \(\w+\), 2 \(\w+\)\. Choose"):
        read(text)
    assert people(text, column) == chosen
    with pytest.raises(UnclearColumn, match="no column 9"):
        read(text, 9)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings(encoding):
    assert read("Name;Email\nŁukasz;L@x.org\n".encode(encoding)).rows == [
        Row(1, "Name, Email", heading=True),
        Row(2, "Łukasz, L@x.org", address="l@x.org"),
    ]


def test_line_numbers_are_those_of_the_file():
    rows = read('sep=,\nWho,Notes\n\nal,"one\ntwo"\nbo,\n').rows
    assert [row.line for row in rows] == [2, 4, 6]


def test_a_row_that_can_be_nobody_is_kept_for_the_preview():
    assert read("al\n\u0410nna\nbo@\n").rows[1:] == [Row(2, "\u0410nna"), Row(3, "bo@")]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Łukasz".encode("cp1250"), "another encoding"),
        ("al\nbo".encode("utf-16-le"), "Line 1 has a control character"),
        (b"%PDF\x9c" + b"x" * MAX_CHARACTERS, "other document"),
        ('al\n"bo\ncy', "Line 2 has a quotation mark"),
        (b"", "no names"),
        ("\n ;; \n", "no names"),
        ("Username,Email\n", "no names"),
        (b"a" * (MAX_CHARACTERS + 1), "larger than 64 KB"),
        ("\n".join(f"p{n}" for n in range(MAX_ROWS + 1)), "more than 1000"),
        (",".join(f"p{n}" for n in range(MAX_ROWS + 1)), "more than 1000"),
    ],
    ids=range(10),
)
def test_refusals_name_the_cause(source, cause):
    with pytest.raises(UnreadableRoster, match=cause):
        read(source)


def test_the_limit_counts_people_only():
    text = "Username\n" + "\n\n".join(f"p{n}" for n in range(MAX_ROWS))
    assert len(read(text).rows) == MAX_ROWS + 1
