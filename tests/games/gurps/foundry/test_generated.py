"""Whatever a document or file holds, the answer is a result or a named error."""

import base64
import copy
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from skillkeeper.core.play import Attempt
from skillkeeper.games.gurps.rules.records import Profile
from tests.games.gurps import documents as game
from tests.games.gurps.gcs_files import character_file, imported_actor, item_actor, saved, upload
from tests.games.gurps.solo import ADAPTER, Hero
from tests.support.tally import Tally

AWKWARD = [
    "",
    "0",
    "-3",
    "DX",
    "+2",
    "1e9",
    "\ud800",
    "a.b",
    "((",
    "@x@",
    "TECHNIQUE",
    "Broadsword",
    "*",
    "<b>",
    0,
    1,
    3,
]
VALUES = st.recursive(
    st.sampled_from(AWKWARD) | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "type", "0"]), inner),
    max_leaves=4,
)
MANY = settings(max_examples=150)


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


@st.composite
def damaged(draw, original, keep=()):
    data = copy.deepcopy(original)
    found = [(holder, key) for holder, key in slots(data) if not (holder is data and key in keep) and key != "_id"]
    for index in draw(st.lists(st.integers(0, len(found) - 1), min_size=1, max_size=6)):
        holder, key = found[index]
        holder[key] = draw(VALUES)
    return data


def play(hero):
    for name in ("maintenance", "gcs"):
        assert hero.page(name).text
    assert hero.progress
    assert hero.preview("adjust").text
    for message in (game.skill_roll(hero.actor, "Feint"), game.weapon_roll(hero.actor, "Grandmother (Swing)")):
        match = hero.match(message)
        assert match.skill or match.reason
    before = hero.sheet.skills
    hero.downtime(days=900, physical=18, mental=18)
    assert len({update.entry for update in hero.updates}) == len(hero.updates)
    assert sum(skill.points for skill in hero.sheet.skills) <= sum(skill.points for skill in before)


def test_any_actor():
    tally = Tally()

    @MANY
    @given(st.one_of(damaged(sample, keep=["name"]) for sample in (game.with_items(imported_actor()), item_actor())))
    def check(actor):
        with tally.read_or_refused():
            play(Hero(actor))

    check()
    assert tally.share_read > 0.1


def test_any_gcs_file():
    tally = Tally()

    @MANY
    @given(damaged(character_file()))
    def check(root):
        hero, content = Hero(imported_actor()), json.dumps(root).encode()
        with tally.read_or_refused():
            hero.press("gcs", "read", file=upload(content))
            assert Profile.model_validate_json(hero.profile.model_dump_json()) == hero.profile
            play(hero)
            download = hero.press("gcs", "return", {}, upload(content)).download
            assert download is None or json.loads(download.content).keys() == root.keys()

    check()
    assert tally.share_read > 0.1


def test_any_bytes_in_a_gcs_file():
    tally = Tally()

    @given(st.integers(0, len(saved())), st.binary(max_size=4))
    def check(at, noise):
        with tally.read_or_refused():
            assert Hero(imported_actor()).press("gcs", "read", file=upload(saved()[:at] + noise + saved()[at + 1 :]))

    check()
    assert tally.share_read > 0.02


ACTIONS = [
    game.skill_action("Bro", next=game.attribute_action("Parry", melee="Gr")),
    {"type": "attack", "name": "Whip"},
]


def test_any_message():
    tally = Tally()

    @MANY
    @given(st.one_of(map(damaged, ACTIONS)), st.sampled_from(["Bro", "Parry", ""]), st.data())
    def check(action, thing, data):
        hero = Hero(imported_actor())
        message = game.message(hero.actor, {}, thing)
        message["content"] = message["content"].replace("e30=", base64.b64encode(json.dumps(action).encode()).decode())
        with tally.read_or_refused():
            attempt = ADAPTER.read_roll(data.draw(st.just(message) | damaged(message)))
            if attempt:
                match = ADAPTER.match(Attempt.model_validate_json(attempt.model_dump_json()), hero.character)
                assert match.skill or match.reason

    check()
    assert tally.share_read > 0.1
