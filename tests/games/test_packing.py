"""A card's details are stored packed, and lose nothing by it."""

import json

from hypothesis import given
from hypothesis import strategies as st

from skillkeeper.core.text import Phrase, say
from skillkeeper.ui.blocks import BeforeAfter, Die, Grid, Line, Section, Throws
from skillkeeper.ui.packing import packed
from tests.support.pages import as_sent

TONES = st.sampled_from(["plain", "good"])
NUMBERS = st.integers(-2, 100)
# A phrase's values may have the names of the fields that a shape holds.
TEXTS = st.recursive(
    st.text(max_size=3),
    lambda texts: st.builds(
        Phrase,
        st.sampled_from(["list", "arrow"]),
        st.dictionaries(st.sampled_from(["key", "sides", "count"]), texts | NUMBERS | st.lists(texts, max_size=2)),
    ),
    max_leaves=4,
)
BLOCKS = st.recursive(
    TEXTS
    | st.builds(Line, TEXTS, TONES)
    | st.builds(Throws, NUMBERS, st.lists(NUMBERS), st.lists(NUMBERS).map(tuple))
    | st.builds(BeforeAfter, TEXTS, TEXTS, st.builds(Die, NUMBERS, TEXTS), TONES),
    lambda blocks: (
        st.builds(Section, TEXTS, st.lists(blocks), folded=st.none() | st.booleans())
        | st.builds(Grid, st.lists(TEXTS, max_size=2), st.lists(st.lists(blocks)))
    ),
    max_leaves=6,
)


@given(st.lists(BLOCKS, max_size=4))
def test_packed_blocks_read_back_as_they_were(blocks):
    assert as_sent([packed(blocks)]) == as_sent(blocks)


def test_a_run_of_similar_blocks_takes_less_than_half_the_room():
    blocks = [
        block
        for base in range(40)
        for block in (
            Line(say("forge.card.neededOver", skill=f"Skill {base}", base=base)),
            Throws(100, [base, 71, 12, 96], [1, 3]),
        )
    ]
    small, plain = (len(json.dumps(form, default=vars, separators=(",", ":"))) for form in (packed(blocks), blocks))
    assert small < plain / 2
