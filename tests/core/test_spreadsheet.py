import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillkeeper.core.spreadsheet import unguarded, write_csv


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-INT", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"])
def test_text_that_a_spreadsheet_would_run_is_guarded(text):
    assert cells(write_csv([[text]])) == [[f"'{text}"]]


def test_numbers_and_plain_text_are_left_alone():
    assert write_csv([["Épée", -4, 0.5, None]]) == '\ufeff"Épée",-4,0.5,""\r\n'.encode()


@given(st.lists(st.text("'=+-@ \t\r\n\",;aé1"), min_size=1))
def test_every_text_reads_back_as_it_was(row):
    assert [unguarded(cell) for cell in cells(write_csv([row]))[0]] == row
