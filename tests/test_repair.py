"""Mending text that other tools extracted."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_command import EXAMPLES, run
from test_right_to_left import WORDS, shaped

from unshape import repair_pdf_text
from unshape.scripts.language import common_word_direction


# Common words outvote the forms, and random letters can spell one backwards.
@given(
    st.lists(WORDS.filter(lambda word: not common_word_direction(word.replace("\u200c", ""))), max_size=6),
    st.booleans(),
)
def test_presentation_forms_in_either_order(words, is_visual):
    text = " ".join(["گلستان", "بهشت", *words])
    assert repair_pdf_text("\u202b" + (shaped(text) if is_visual else shaped(text)[::-1])) == text


@pytest.mark.parametrize(
    ("extracted", "typed"),
    [
        (".تسا هدمآ PDF 2.0 رد هک ۱۴۰۵ لاس زا", "از سال ۱۴۰۵ که در PDF 2.0 آمده است."),
        ("تسا (باتک) نیا زا\nEnglish stays.", "از این (کتاب) است\nEnglish stays."),
        ("تسا )باتک( نیا زا", "از این (کتاب) است"),
        ("אוה רפסה לש", "של הספר הוא"),
    ],
)
def test_visual_order_without_forms(extracted, typed):
    assert repair_pdf_text(extracted) == typed


@pytest.mark.parametrize(
    "text",
    [
        "کتاب‌های او (چاپ ۱۴۰۵) را با PDF خواندم.\r\n",
        "رد رد رد",
        "ذهبَ إلى المكتبةِ في الليل، هـ ﷺ",
        "یہ کتاب اُس نے پڑھی ہے۔",
        "विद्यार्थी क्\u200dष पढ़ते हैं।",
        "10 m², ½ cup;\ttabs  and  spaces",
    ],
)
def test_correct_text_is_unchanged(text):
    assert repair_pdf_text(text) == text


@given(
    st.lists(
        st.sampled_from(["از", "زا", "که", "هک", "ﻣ", "ﯽ", "ﺐ", "ﻼ", " ", " ", "\n", "(", "12", "x", "\u200f", "َ"]),
        max_size=20,
    )
)
def test_repair_is_idempotent(pieces):
    once = repair_pdf_text("".join(pieces))
    assert repair_pdf_text(once) == once


def test_the_command():
    assert run("repair", stdin=(shaped("می\u200cروم") + "\n").encode()) == (0, "می\u200cروم\n", "")


def test_the_example_ends_at_full_recall():
    table = subprocess.check_output([sys.executable, EXAMPLES / "repair_steps.py"], text=True)
    assert table.splitlines()[-1].split()[-2:] == ["1.000", "1.000"]
