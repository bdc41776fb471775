"""The reader against `json.loads`, with the text cut into pieces at every place."""

import json
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillkeeper.ledger import json_reader
from skillkeeper.ledger.json_reader import JsonReader

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)
DOCUMENT = '{"version": 12.5e+3, "rows": [{"a": "\\u00e9]"}, -10, true], "none": []}'


def read(content, at_a_time):
    def part():
        return list(reader.elements()) if reader.peek() == "[" else reader.value()

    with patch.object(json_reader, "CHARACTERS_AT_A_TIME", at_a_time):
        reader = JsonReader(content)
        document = {key: part() for key in reader.members()}
        reader.finish()
    return document


@given(
    st.dictionaries(st.text(), VALUES),
    st.sampled_from([None, "\t"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(1, 40),
)
def test_it_reads_what_json_does(document, indent, encoding, at_a_time):
    assert read(json.dumps(document, indent=indent, ensure_ascii=False).encode(encoding), at_a_time) == document


def test_a_piece_may_end_anywhere():
    for at_a_time in range(1, len(DOCUMENT)):
        assert read(DOCUMENT.encode(), at_a_time) == json.loads(DOCUMENT)


@pytest.mark.parametrize(
    "text",
    [
        *(DOCUMENT[:length] for length in range(0, len(DOCUMENT), 3)),
        *(DOCUMENT[:-1], DOCUMENT + "{}", '{"a": 1,}', '{"a": [1,]}', '{"a": [1 2]}', '{"a" 1}', "{1: 1}", '{"a": 1.}'),
    ],
)
def test_it_refuses_what_json_does(text):
    with pytest.raises(json.JSONDecodeError):
        json.loads(text)
    with pytest.raises(ValueError, match=r"Expect|Unterminated|Invalid"):
        read(text.encode(), 4)
