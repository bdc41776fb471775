import pytest

from skillkeeper.core.errors import Refusal
from tests.games.forge.solo import odds_command


def test_a_percentage_skill():
    data, lines = odds_command("--base 40 --credits 1")
    assert data == {"results": [{"level": None, "base": 40, "p": 0.4}, {"level": None, "base": 41, "p": 0.6}]}
    assert lines == ["Base  40:  40%", "Base  41:  60%"]


@pytest.mark.parametrize(
    ("more", "top"), [("", (2, 26)), ("--max-level 1", (1, 100)), ("--penalty level --gain 2", (2, 22))]
)
def test_a_leveled_skill(more, top):
    results = odds_command(f"--base 99 --credits 1 --level 1 --formula-value 30 {more}")[0]["results"]
    assert {(result["level"], result["base"]): result["p"] for result in results} == pytest.approx(
        {(1, 99): 0.01, top: 0.99}
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--base 101 --credits 1", "--base: “101”"),
        ("--base 40 --credits -1", "--credits"),
        ("--base 40 --credits 10001", "0 to 10000"),
        ("--base 40 --credits 1 --level 2", "needs --formula-value"),
        ("--base 40 --credits 1 --level 0 --formula-value 9", "--level: “0”"),
        ("--base 40 --credits 1 --max-level 2", "--max-level needs --level"),
    ],
)
def test_input_out_of_range_is_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        odds_command(line)
