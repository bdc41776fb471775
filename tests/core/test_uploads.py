import base64

import pytest

from skillkeeper.core import files
from skillkeeper.core.errors import Refusal
from skillkeeper.core.files import EncodedFile, decode_upload


@pytest.mark.parametrize("encode", [base64.b64encode, base64.encodebytes], ids=["one line", "many lines"])
@pytest.mark.parametrize("length", [0, 198, 199, 200])
def test_a_file_is_whole_however_it_falls_into_pieces(monkeypatch, encode, length):
    monkeypatch.setattr(files, "CHARACTERS_AT_A_TIME", 10)
    content = bytes(range(length))
    assert decode_upload(EncodedFile(name="a", base64=encode(content).decode())).content == content


def test_a_file_that_is_cut_short_is_refused():
    with pytest.raises(Refusal):
        decode_upload(EncodedFile(name="a", base64="AAAAAA"))
