"""Points that were changed in GCS or by hand, and the GM's answers about them."""

import copy
import json
import shutil

import pytest

from tests.games.gurps import documents
from tests.games.gurps import documents as game
from tests.games.gurps.gcs_model import imported, saved_by_gcs
from tests.games.gurps.solo import Hero
from tests.games.gurps.test_totals import KNIGHT, Played, earning, totals_of
from tests.ledger.make_formats import FORMATS
from tests.support.documents import uuid


@pytest.fixture
def knight(table):
    """Broadsword has gone from 16 points to 12, and Shield from 4 to 2."""
    played = Played(table, KNIGHT)
    played.read(KNIGHT)
    played.downtime()
    assert played.totals == (32, 136, 4)
    return played


def with_points(root, **points):
    edited = copy.deepcopy(root)
    for row in edited["skills"]:
        row["points"] = points.get(row["name"], row["points"])
    return saved_by_gcs(edited)


def returned_totals(played, root):
    return totals_of(imported(played.returned(root)))


class TestASkillThatIsBoughtBackInTheUpdatedFile:
    @pytest.fixture
    def bought(self, knight):
        updated = knight.returned(KNIGHT)
        knight.import_file(updated)
        return with_points(updated, Broadsword=16)

    @pytest.mark.parametrize("earned", [0, 5, 6])
    def test_it_is_no_old_file_and_refusing_it_returns_the_price(self, knight, bought, earned):
        knight.import_file(earning(bought, earned))
        assert "older value" not in knight.table.page("party").text
        knight.repair()
        assert knight.totals == (32, 136 + earned, 4 + earned)

    def test_updating_the_file_keeps_the_purchase(self, knight, bought):
        assert knight.returned(bought) == bought

    def test_once_kept_it_is_not_charged_again(self, knight, bought):
        knight.import_file(bought)
        knight.keep()
        knight.downtime()
        knight.import_file(bought)
        knight.repair()
        assert knight.totals == returned_totals(knight, bought) == (31, 131, 0)

    def test_once_kept_its_loss_still_stands_until_it_is_undone(self, knight, bought):
        knight.import_file(bought)
        knight.keep()
        assert returned_totals(knight, KNIGHT) == (36, 136, 0)
        knight.table.undo()
        assert (knight.totals, knight.questions) == ((38, 142, 4), [])


def test_a_downtime_that_was_forgiven_is_not_charged_later(knight):
    knight.import_file(KNIGHT)
    knight.keep()
    assert knight.returned(KNIGHT) == KNIGHT
    knight.downtime()
    knight.import_file(KNIGHT)
    knight.repair()
    assert knight.totals == (32, 136, 4)
    for _ in range(2):
        knight.table.undo()
        assert (knight.totals, knight.questions) == ((38, 142, 4), [])


def test_a_forgiven_downtime_counts_again_once_its_file_is_imported(knight):
    updated = knight.returned(KNIGHT)
    knight.import_file(KNIGHT)
    knight.keep()
    knight.import_file(updated)
    assert returned_totals(knight, KNIGHT) == knight.totals == (32, 136, 4)


@pytest.mark.parametrize("earned", [0, 3])
def test_skills_that_are_repaired_one_at_a_time_are_each_charged_once(knight, earned):
    knight.import_file(earning(KNIGHT, earned))
    knight.table.press("party", knight.questions[0])
    knight.repair()
    assert knight.totals == (32, 136 + earned, 4 + earned)


@pytest.mark.parametrize("earned", [0, 3])
def test_a_purchase_in_the_old_file_comes_on_top_of_the_loss(knight, earned):
    bought = earning(with_points(KNIGHT, Broadsword=20), earned)
    updated = knight.returned(bought)
    assert totals_of(imported(updated)) == (36, 136 + earned, earned)
    assert knight.returned(updated) == knight.returned(bought) == updated
    knight.import_file(bought)
    knight.repair()
    assert knight.totals == (32, 136 + earned, 4 + earned)


class TestAFileWithTheLowerSkillsAndTheOldTotal:
    LOWERED = with_points(KNIGHT, Broadsword=12, Shield=2)

    def test_its_total_is_listed_and_lowered(self, knight):
        knight.read(self.LOWERED)
        assert "total points 142 136" in knight.table.page("gcs", **knight.who).text
        assert returned_totals(knight, self.LOWERED) == (32, 136, 4)

    def test_with_only_some_skills_lowered_the_whole_loss_is_charged(self, knight):
        partly = with_points(KNIGHT, Broadsword=12)
        assert returned_totals(knight, partly) == returned_totals(knight, partly) == (32, 136, 4)
        knight.import_file(partly)
        knight.repair()
        assert knight.totals == (32, 136, 4)

    @pytest.mark.parametrize("page", ["gcs", "character"])
    def test_its_import_is_pointed_out(self, knight, page):
        knight.award(5)
        assert "has risen by" not in knight.table.page(page, **knight.who).text
        knight.import_file(self.LOWERED)
        assert "has risen by 6" in knight.table.page(page, **knight.who).text

    def test_a_returned_file_that_has_earned_as_much_keeps_it(self, knight):
        assert returned_totals(knight, earning(knight.returned(KNIGHT), 6)) == (32, 142, 10)


def test_a_ledger_of_the_first_format_lists_the_total_too(table):
    ledger = FORMATS / "1/gurps.sqlite"
    world = json.loads(ledger.with_suffix(".world.json").read_bytes())
    table.system, table.world_state, table.actors, table.now = (
        world[key] for key in ("system", "stamp", "actors", "now")
    )
    shutil.copy(ledger, table.sidecar.folder.path(world["stamp"]["campaign"]))
    table.pair()
    assert "total points 150 136" in table.page("gcs", character=uuid(next(iter(table.actors.values())))).text


def test_a_skill_and_its_item_are_one_question(table):
    played = Played(table, KNIGHT)
    played.actor.update(game.with_items(imported(KNIGHT)))
    table.sync()
    played.downtime()
    lowered = copy.deepcopy(played.actor)
    played.actor.update(game.with_items(imported(KNIGHT)))
    table.sync()
    assert "(item)" not in table.page("party").text
    for _ in range(2):
        table.press("party", played.questions[0])
    assert (played.actor, played.questions, Hero(played.actor).levels()["Shield"]) == (lowered, [], (13, 2))


@pytest.mark.parametrize("downtimes", [2, 3])
def test_undoing_every_downtime_after_an_old_import_asks_nothing(knight, downtimes):
    for _ in range(downtimes - 1):
        knight.downtime()
    knight.import_file(KNIGHT)
    for _ in range(downtimes):
        knight.table.undo()
    assert (knight.actor, knight.questions) == (imported(KNIGHT), [])


def test_a_second_undo_replaces_the_question_of_the_first(knight):
    for _ in range(2):
        knight.downtime()
    knight.import_file(KNIGHT)
    for _ in range(2):
        knight.table.undo()
    knight.repair()
    assert (knight.totals, Hero(knight.actor).levels()["Broadsword"]) == ((32, 136, 4), (15, 12))


def test_a_kept_hand_edit_is_not_charged_when_the_first_step_is_undone_on_a_sheet_with_stale_totals(table):
    hero = documents.sheet(documents.skill("Riding", 14, 8), unspent=5)
    table.start("gurps", "gurps", [hero])
    riding = "skill:s-Riding"
    table.step(
        "adjust", {"skill": riding, f"{riding}/points": 12, "note": "Are free"}, character=f"Actor.{hero['_id']}"
    )
    row = hero["system"]["skills"]["00000"]
    row.update({"import": 11, "points": 1, "relativelevel": "DX-1"})
    table.sync()
    table.press("party", "keep")
    table.undo()
    table.press("party", "write")
    assert (row["points"], hero["system"]["totalpoints"]["unspent"]) == (8, 5)


@pytest.mark.parametrize("earlier_step", [False, True])
@pytest.mark.parametrize("missing", [10, 11, 12])
def test_a_hand_edit_that_happens_to_make_up_for_stale_totals_is_not_refunded_by_an_undo(table, missing, earlier_step):
    """The edit leaves the skill 11 points above where the undo puts it."""
    hero = documents.sheet(documents.skill("Riding", 11, 1), documents.skill("Stealth", 13, 4), unspent=5)
    totals = hero["system"]["totalpoints"]
    totals.update(skills=5 + missing, spells=0)
    table.start("gurps", "gurps", [hero])

    def adjust(skill, points):
        values = {"skill": f"skill:s-{skill}", f"skill:s-{skill}/points": points, "note": "A correction"}
        table.step("adjust", values, character=uuid(hero))

    if earlier_step:
        adjust("Stealth", 8)
    before = copy.deepcopy(hero["system"])
    adjust("Riding", 4)
    hero["system"]["skills"]["00000"].update({"import": 15, "points": 12, "relativelevel": "DX+3"})
    table.sync()
    table.press("party", "keep")
    table.undo()
    table.press("party", "write")
    assert hero["system"] == before
