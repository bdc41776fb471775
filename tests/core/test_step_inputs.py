from skillkeeper.core.steps import DroppedItem, StepInputs


class Inputs(StepInputs):
    days: int | None = None
    ticks: dict[str, dict[str, bool]] = {}
    item: DroppedItem | None = None


def test_later_inputs_change_ticks_one_by_one_and_an_item_as_a_whole():
    earlier = Inputs(days=3, ticks={"ada": {"a": True, "b": True}}, item=DroppedItem(data={"name": "Old", "rank": 2}))
    later = Inputs(ticks={"ada": {"b": False}}, item=DroppedItem(data={"name": "New"}))
    assert later.on_top_of(earlier.entered()) == Inputs(days=3, ticks={"ada": {"a": True, "b": False}}, item=later.item)
