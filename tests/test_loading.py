"""What `load` takes, and how it refuses."""

import io
import pickle

import pikepdf
import pytest
from builders import Builder, line
from hypothesis import given, settings
from hypothesis import strategies as st

import unshape


def three_pages(**options):
    return Builder().page(line("(one) Tj")).page(line("(two) Tj")).page(line("(three) Tj")).bytes(**options)


DATA = three_pages()
TEXT = "one\n\ntwo\n\nthree"


def test_paths_bytes_and_files(tmp_path):
    path = tmp_path / "کتاب بدون پسوند"
    path.write_bytes(DATA)
    with path.open("rb") as file:
        documents = [unshape.load(source) for source in (path, str(path), file, DATA, io.BytesIO(DATA))]
    assert [document.text for document in documents] == [TEXT] * 5
    assert [document.source for document in documents] == [str(path)] * 3 + [None] * 2


@pytest.mark.parametrize(
    "data",
    [
        b"Content-Type: application/pdf\r\n\r\n" + DATA,
        b"\xef\xbb\xbf" + DATA,
        DATA + b"\0" * 5000,
        DATA.removesuffix(b"%%EOF\n"),
        DATA.replace(b"startxref\n", b"startxref\n1"),
        three_pages(linearize=True),
        three_pages(object_stream_mode=pikepdf.ObjectStreamMode.generate),
        three_pages(encryption=pikepdf.Encryption(owner="only copying is locked")),
    ],
    ids=["header", "bom", "padding", "no end mark", "bad xref", "linearized", "object streams", "restricted"],
)
def test_files_as_they_are_really_saved(data):
    assert unshape.load(data).text == TEXT


@pytest.mark.parametrize(
    ("pages", "numbers"),
    [
        ("1,3", [1, 3]),
        ("2-", [2, 3]),
        ("-2", [1, 2]),
        (" 3, 1 - 2,2", [1, 2, 3]),
        ("۲", [2]),
        (2, [2]),
        (range(1, 3), [1, 2]),
    ],
)
def test_page_ranges(pages, numbers):
    document = unshape.load(DATA, pages=pages)
    assert [page.number for page in document.pages] == numbers
    assert document.text.split() == [TEXT.split()[number - 1] for number in numbers]


@pytest.mark.parametrize("pages", ["0", "4", "1-9", "3-1", "", "a", "1,,2", "1 2", "-", [], [1.5], range(1, 10**12)])
def test_bad_page_ranges(pages):
    with pytest.raises(unshape.PageRangeError):
        unshape.load(DATA, pages=pages)


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (None, unshape.MissingFileError, "no such file"),
        (b"", unshape.EmptyFileError, "empty"),
        (b"Not found", unshape.UnsupportedFormatError, "not a PDF"),
        (DATA[: len(DATA) // 2], unshape.TruncatedFileError, "truncated"),
        (three_pages(linearize=True)[:-700], unshape.TruncatedFileError, "truncated"),
        (b"%PDF-1.7\nnothing\n%%EOF", unshape.DamagedFileError, "damaged"),
    ],
    ids=["missing", "empty", "text", "truncated", "truncated linearized", "damaged"],
)
def test_errors_name_the_file_and_the_cause(tmp_path, data, error, cause):
    path = tmp_path / "book.pdf"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(error, match=f"book.pdf: .*{cause}") as caught:
        unshape.load(path)
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), unshape.UnshapeError)


def test_passwords():
    data = three_pages(encryption=pikepdf.Encryption(user="رمز", owner="other"))
    assert unshape.load(data, password="رمز").text == TEXT
    for password, cause in ((None, "needs a password"), ("guess", "wrong")):
        with pytest.raises(unshape.PasswordError, match=cause):
            unshape.load(data, password=password)


def test_bad_arguments():
    with pytest.raises(unshape.OptionError, match="language"):
        unshape.load(DATA, language="Persian")
    with pytest.raises(unshape.OptionError, match="binary"):
        unshape.load(io.StringIO("text"))


FRAGMENTS = "BT ET q Q cm Tm Td TD T* Tj TJ ' \" Tf Tc Tw Tz Ts Tr TL BDC BMC EMC Do"
FRAGMENTS += " BI ID EI [ ] << >> < ( ) % /H /X /ActualText"
OPERANDS = [
    "0",
    "1",
    "-1",
    "12",
    "300",
    "99999999999999",
    ".",
    "(a b)",
    "<41>",
    "<feff200c>",
    "/H 9 Tf",
    "9 9 Td (x) Tj",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS.split() + OPERANDS * 3), max_size=40))
def test_no_content_can_break_reading_or_the_next_page(fragments):
    document = Builder().page(" ".join(fragments)).page(line("(last) Tj")).load()
    assert document.text[document.pages[1].start :] == "last"
    assert document.locate(len(document.text)).bbox[:2] == (100, 91.5)
