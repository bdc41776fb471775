import pytest

from skillkeeper.core.errors import Refusal
from skillkeeper.games.future_perfect.rules.commands import AddOwnSkill
from skillkeeper.games.future_perfect.rules.records import Settings
from skillkeeper.games.future_perfect.rules.skill_list import ListedSkill, id_for
from tests.games.future_perfect.documents import core_roll, skill
from tests.games.future_perfect.solo import Hero

NO_SKILLS = ["Unskilled", "unskilled attempt", "Ungeübt", "Agility", " VIGOR", "Guts", "Language (Belt Cant)"]


@pytest.mark.parametrize("name", NO_SKILLS)
def test_what_is_no_skill_cannot_be_bought_or_listed_and_earns_nothing(name):
    hero = Hero(xp=99)
    assert hero.preview("buy-other-skill", {"name": name}).refusal
    assert hero.preview("buy-skill", skill=id_for(name), name=name).refusal
    with pytest.raises(Refusal):
        AddOwnSkill(name=name, attribute="smarts").apply(hero.context)
    assert hero.use(name).character.uses == []


@pytest.mark.parametrize("name", NO_SKILLS)
def test_an_extra_skill_that_was_stored_under_such_a_name_is_not_offered(name):
    hero = Hero(settings=Settings(own_skills=(ListedSkill(name=name, attribute="smarts"),)))
    assert hero.sheet.usable == Hero().sheet.usable
    assert f"Remove {name}" in hero.page("own-skills").text


@pytest.mark.parametrize("name", ["Guts", "Agility", "Unskilled"])
def test_an_item_on_the_sheet_does_not_make_it_a_skill(name):
    item = skill(name, 6, "spirit")
    hero = Hero(item, xp=999)
    assert item["_id"] not in {usable.id for usable in hero.sheet.usable}
    assert not [field for field in hero.preview("adjust").page.fields if item["_id"] in field]
    assert not [field for field in hero.page("traits").fields if item["_id"] in field]
    assert hero.summary.skills == []
    assert hero.page("spend").text == Hero(xp=999).page("spend").text
    assert hero.preview("buy-skill", skill=item["_id"], name=name).refusal
    assert hero.use(name).character.uses == []
    assert hero.match(core_roll(hero.actor, f"{name}e", [5, 2])).suggestion is None


@pytest.mark.parametrize("name", ["Feats of Strength", "Spirit Lore", "Body Language"])
def test_a_skill_whose_name_only_holds_such_a_word_can_be_bought(name):
    hero = Hero(xp=40)
    hero.commit("buy-other-skill", {"name": name})
    assert hero.state(name) == (4, 0)


@pytest.mark.parametrize(
    ("typed", "language"),
    [
        ("Language (Belt Cant)", "Belt Cant"),
        ("language (Language (Belt Cant))", "Belt Cant"),
        ("Native Language: Belt Cant", "Belt Cant"),
        ("Language (Cant (Old))", "Cant (Old)"),
        ("Language of Birds", "Language of Birds"),
    ],
)
def test_a_language_is_named_once_however_it_is_typed(typed, language):
    hero = Hero(xp=40)
    hero.commit("buy-language", {"name": typed})
    assert [item["name"] for item in hero.actor["items"]] == [f"Language ({language})"]
    assert "already has" in hero.preview("buy-language", {"name": language}).refusal


@pytest.mark.parametrize("typed", ["Language", "Language ()"])
def test_the_word_language_names_none(typed):
    assert Hero().preview("buy-language", {"name": typed}).refusal == "Type its name first."
