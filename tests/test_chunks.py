"""Chunks."""

import pytest
from builders import Builder, line
from hypothesis import given
from hypothesis import strategies as st
from test_command import EXAMPLES

import unshape

WORDS = ["می‌خوانند", "کتاب", "چرا؟", "ہے۔", "क्षत्रिय", "श्री।", "॥", "a", "end.", "\n", "\n\n", "\n\n# T\n\n"]


def load(text):
    return unshape.load(text.encode(), format="markdown")


def cut(text, size, **options):
    return [each.text for each in unshape.chunk(load(text), max_size=size, **options)]


def test_sections_part_chunks_and_a_bare_heading_goes_with_the_next():
    chunks = unshape.chunk(load("before\n\n# A\n\n## B\n\none\n\n## C\n\n## D\n\ntwo"))
    assert [(each.text, each.section_path) for each in chunks] == [
        ("before", ()),
        ("A\n\nB\n\none", ("A", "B")),
        ("C", ("A", "C")),
        ("D\n\ntwo", ("A", "D")),
    ]


def test_paragraphs_come_before_sentences():
    assert cut("One.\n\nTwo is. Three is.", 18) == ["One.", "Two is. Three is."]


def test_a_heading_stays_with_the_start_of_a_long_paragraph():
    assert cut("# Head\n\nOne is here. Two is here.", 20) == ["Head\n\nOne is here.", "Two is here."]


@pytest.mark.parametrize("end", ["।", " ॥", " ॥ १२ ॥", "؟", "۔", ".", "!»"])
def test_sentence_ends(end):
    assert cut(f"aaa bbb{end} cc dd eeeeeeee", 14 + len(end)) == [f"aaa bbb{end}", "cc dd eeeeeeee"]


def test_a_title_or_an_initial_ends_no_sentence():
    assert cut("It is so. Dr. A. Who came today", 22)[0] == "It is so."


def test_syllables_and_zwnj_words_stay_whole():
    assert cut("क्षत्रियस्त्री", 4) == ["क्ष", "त्रि", "य", "स्त्री"]
    assert cut("ما می‌خوانیم", 4) == ["ما", "می‌خوانیم"]


def test_overlap_repeats_whole_sentences():
    assert cut("One one. Two two. Six six. Ten ten.", 18, overlap=10) == [
        "One one. Two two.",
        "Two two. Six six.",
        "Six six. Ten ten.",
    ]


def test_a_tokenizer_measures():
    assert cut("a b c d e", 2, length=lambda text: len(text.split())) == ["a b", "c d", "e"]


def test_pages():
    document = Builder().page(line("(one) Tj")).page("").page(line("(three) Tj")).load()
    assert [each.pages for each in unshape.chunk(document)] == [(1, 3)]
    assert [each.pages for each in unshape.chunk(document, 5)] == [(1,), (3,)]


def test_segments():
    document = unshape.load(EXAMPLES / "songs.md")
    chunks = unshape.chunk(document, segments=True)
    assert [(each.segment, each.text) for each in chunks] == [
        (each.title, each.text) for each in unshape.segment(document)
    ]
    assert cut("no pieces here", None, segments=True) == ["no pieces here"]


@pytest.mark.parametrize(("size", "overlap"), [(0, 0), (5, 5), (5, -1)])
def test_wrong_sizes(size, overlap):
    with pytest.raises(unshape.OptionError):
        cut("text", size, overlap=overlap)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=60), st.integers(10, 60), st.integers(0, 9))
def test_chunks_slice_back_fit_and_cover_every_word_whole(words, size, overlap):
    document = load("a " + " ".join(words))
    text, chunks = document.text, unshape.chunk(document, size, overlap)
    assert all(text[each.start : each.end] == each.text == each.text.strip() != "" for each in chunks)
    assert all(len(each.text) <= size and set(each.text.split()) <= set(text.split()) for each in chunks)
    ends = [0, *(each.end for each in chunks)]
    assert all(each.start >= end - overlap and each.end > end for each, end in zip(chunks, ends, strict=False))
    assert [
        word for each, end in zip(chunks, ends, strict=False) for word in text[max(end, each.start) : each.end].split()
    ] == text.split()


def test_a_preface_is_not_lost_among_segments():
    preface = "These songs were gathered over many years, from the people who sang them. " * 6
    chunks = unshape.chunk(load(preface + "\n\n" + (EXAMPLES / "songs.md").read_text("utf-8")), segments=True)
    assert (chunks[0].segment, chunks[0].text[:11]) == (None, "These songs")
    assert all(each.segment for each in chunks[1:])
