import json
import random
import subprocess
from pathlib import Path

from skillkeeper.core.patches import patch_between
from skillkeeper.pages.players_copy import as_flag
from skillkeeper.ui.blocks import Badge, Grid, Line
from tests.support.documents import apply_patch

MODULE = Path(__file__).parents[2] / "foundry-module/src/patches.mjs"
APPLY_IN_NODE = f"""
import {{ readFileSync }} from "node:fs";
import {{ applyPatch }} from "{MODULE.as_uri()}";
const cases = JSON.parse(readFileSync(0, "utf8"));
for (const [target, patch] of cases) applyPatch(target, patch);
console.log(JSON.stringify(cases.map(([target]) => target)));
"""


def value(rng, depth=3):
    kind = rng.randrange(6 if depth else 2)
    if kind < 2:
        return rng.choice([None, True, False, 0, 1, 1.5, "", "a", "b", "splice"])
    parts = [value(rng, depth - 1) for _ in range(rng.randrange(6))]
    if kind == 2:
        return {rng.choice(["a", "a/b", "~1", "", "0", "splice", "length"]): part for part in parts}
    return Grid([], parts) if kind == 3 else parts


def changed(rng, old):
    """Most of it stays the very same objects, as in a copy after a roll."""
    if isinstance(old, dict):
        return {key: changed(rng, part) for key, part in old.items() if rng.random() < 0.9} | {"new": value(rng, 1)}
    if isinstance(old, Grid):
        return Grid(old.columns, changed(rng, old.rows))
    if not isinstance(old, list):
        return old if rng.random() < 0.7 else value(rng, 1)
    new = [part if rng.random() < 0.6 else changed(rng, part) for part in old if rng.random() < 0.9]
    for _ in range(rng.randrange(3)):
        part = new.pop(rng.randrange(len(new))) if new and rng.random() < 0.5 else value(rng, 2)
        new.insert(rng.randint(0, len(new)), part)
    return new


def as_json(anything):
    return json.loads(as_flag(anything))


def test_a_patch_turns_the_old_value_into_the_new_in_the_module_and_in_the_tests_own_table():
    rng = random.Random(1)
    pairs = [(old, changed(rng, old)) for old in ({"top": value(rng)} for _ in range(2000))]
    cases = as_flag([(old, patch_between(old, new) or {}) for old, new in pairs])
    node = ["node", "--input-type=module", "--eval", APPLY_IN_NODE]
    in_node = json.loads(subprocess.run(node, input=cases, text=True, capture_output=True, check=True).stdout)
    in_python = [apply_patch(target, patch) for target, patch in json.loads(cases)]
    expected = json.dumps([as_json(new) for _, new in pairs], sort_keys=True)
    assert json.dumps(in_node, sort_keys=True) == json.dumps(in_python, sort_keys=True) == expected


def test_equal_values_need_no_patch():
    assert patch_between({"rows": [["Climb", Badge("1")]]}, {"rows": (("Climb", Badge("1")),)}) is None


def test_a_patch_holds_only_the_row_that_left_and_the_cell_that_changed():
    rows = [[name, Line("unused")] for name in ("Climb", "Ride", "Swim", "Track")]
    after = [rows[0], ["Swim", Line("used")], rows[3]]
    assert patch_between(rows, after) == {"splice": [[1, 1]], "1/1/text": ["used"]}
