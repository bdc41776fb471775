"""Counts the characters in a folder of .gcs files that come out of a downtime as GCS would make them.

python -m tests.reference.gcs_library FOLDER [--verbose]
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from skillkeeper.games.gurps.rules.guesses import knowledge_of
from tests.games.gurps.gcs_files import saved, upload
from tests.games.gurps.gcs_model import as_gcs_would, figures, imported, saved_by_gcs
from tests.games.gurps.solo import Hero


def unlike(one, other):
    return {key: (value, other[key]) for key, value in one.items() if value != other[key]}


def lowered(root, *, with_file):
    hero = Hero(imported(root))
    if with_file:
        hero.press("gcs", "read", file=upload(saved(root)))
    hero.lower()
    return hero


def check(root):
    """For each check that applies to the file, what it found to be wrong."""
    stored, sheet = figures(imported(root)), Hero(imported(root)).sheet
    model = unlike(stored, figures(imported(saved_by_gcs(root))))
    yield "The tests' model of GCS gives every stored figure", model
    hero = lowered(root, with_file=True)
    known = knowledge_of(Hero(imported(root), profile=hero.profile).character)
    guessed = [
        skill for skill in known.character.sheet.entries if not (skill.build and skill.id in known.now.recipes.by_id)
    ]
    yield (
        "Skillkeeper works out every stored level of a skill or spell",
        [skill.name for skill in (*guessed, *known.unexplained())],
    )
    if model or not any(skill.points for skill in sheet.skills):
        return
    expected = as_gcs_would(root, hero.actor)
    yield "With every skill lowered, the sheet is as the model has it", unlike(figures(hero.actor), expected)
    download = hero.press("gcs", "return", file=upload(saved(root))).download
    yield (
        "So is the returned file",
        unlike(figures(imported(json.loads(download.content) if download else root)), expected),
    )
    guessing = lowered(root, with_file=False)
    yield (
        "So is the sheet with no file, on guesses alone",
        unlike(figures(guessing.actor), as_gcs_would(root, guessing.actor)),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--verbose", action="store_true", help="print every difference")
    args = parser.parse_args()
    right, tried = Counter(), Counter()
    for path in sorted(args.folder.rglob("*.gcs")):
        for title, wrong in check(json.loads(path.read_bytes())):
            tried[title] += 1
            right[title] += not wrong
            if wrong and args.verbose:
                print(f"{title}: not in {path.name}: {wrong}")
    for title, count in tried.items():
        print(f"{title}: {right[title]} of {count}")


if __name__ == "__main__":
    main()
