"""What GCS calculates for a file, and what Game Aid 0.18 imports from it.

It shares no code with the product, and works from the file alone: it reads no stored level, and adds up the weight
that is carried. `tests/reference/gcs_library.py` holds it to the levels that GCS itself has stored.
"""

import copy
import re
from math import floor

FIRST_STEP = {"e": 0, "a": -1, "h": -2, "vh": -3, "w": -3}
NAMES = {"st": "ST", "dx": "DX", "ht": "HT", "iq": "IQ", "per": "Per", "will": "Will"}
POUNDS = {"lb": 1, "#": 1, "oz": 1 / 16, "kg": 2, "g": 1 / 500, "tn": 2000, "t": 2000}
KINDS = {
    "skill": "s",
    "technique": "q",
    "skill_container": "S",
    "spell": "p",
    "ritual_magic_spell": "r",
    "spell_container": "P",
    "advantage": "t",
    "advantage_container": "T",
    "trait": "t",
    "trait_container": "T",
    "equipment": "e",
    "equipment_container": "E",
    "melee_weapon": "w",
    "ranged_weapon": "W",
}


def kind_of(row):
    """The letter that begins its id in format 5. Before that an id was a UUID, and the row had a `type`."""
    return KINDS[row["type"]] if "type" in row else row["id"][0]


def traits_in(root):
    return root.get("traits") or root.get("advantages") or ()


def levels_of(row):
    """Format 2 has them as text."""
    levels = row.get("levels", 0)
    return int(levels) if isinstance(levels, str) else levels


def walk(rows, keep=lambda row: True):
    for row in filter(keep, rows or ()):
        yield row
        yield from walk(row.get("children"), keep)


def leaves(rows):
    return [row for row in walk(rows) if kind_of(row).islower()]


def filled(row, text):
    return re.sub("@([^@]+)@", lambda found: row.get("replacements", {}).get(found[1], found[0]), text or "")


def meets(criterion, owner, *values):
    if isinstance(criterion, str) and criterion:
        criterion = {"compare": "is", "qualifier": criterion}
    if not criterion:
        return True
    wanted, how = filled(owner, criterion.get("qualifier")).lower(), criterion.get("compare", "")
    test = str.__eq__ if how in ("is", "is_not") else str.__contains__
    test = str.startswith if "start" in how else str.endswith if "end" in how else test
    return how in ("", "any") or any(test(value.lower(), wanted) for value in values or [""]) != ("not" in how)


def pounds(text):
    number, unit = re.fullmatch(r"([\d.,]+) ?(.*)", text or "0 lb").groups()
    return float(number.replace(",", "")) * POUNDS[unit]


def levels_bought(points):
    return 0 if points < 1 else 1 if points < 2 else 2 + points // 4


class Model:
    def __init__(self, root):
        self.root, self.calc = root, root.get("calc", {})
        self.attributes = {row["attr_id"]: row["calc"]["value"] for row in root["attributes"] if "calc" in row}
        self.skills, self.spells = leaves(root.get("skills")), leaves(root.get("spells"))
        self.features = [feature for row in self._in_force() for feature in self._features(row)]
        weights = (row.get("calc", {}) for row in root.get("equipment", ()))
        carried = sum(pounds(calc.get("extended_weight_for_skills", calc.get("extended_weight"))) for calc in weights)
        self.load = sum(carried > times * pounds(self.calc.get("basic_lift", "20 lb")) for times in (1, 2, 3, 6))
        self._bonuses = {}
        self.default = {row["id"]: row.get("defaulted_from") for row in self.skills}
        for _ in range(6):
            for row in self.skills:
                if "default" not in row:
                    self.default[row["id"]] = self._choose_default(row)

    def _in_force(self):
        yield from walk(traits_in(self.root), lambda row: not row.get("disabled"))
        yield from (*self.skills, *self.spells)
        yield from walk(self.root.get("equipment"), lambda row: row.get("equipped") and row.get("quantity"))

    @staticmethod
    def _features(row):
        """Each with its owner, and its amount at that owner's level."""
        modifiers = walk(row.get("modifiers"), lambda one: not one.get("disabled"))
        for holder in (*([] if kind_of(row) == "T" else [row]), *modifiers):
            level = levels_of(row if holder.get("use_level_from_trait") else holder)
            for feature in holder.get("features", ()):
                yield feature, row, feature.get("amount", 0) * (level if feature.get("per_level") else 1)
        if row.get("cr_adj") == "major_cost_of_living_increase":
            yield {"type": "skill_bonus", "name": "Merchant"}, row, row["cr"] // 3 - 6

    def bonus(self, row):
        if row["id"] not in self._bonuses:
            self._bonuses[row["id"]] = sum(
                amount
                for feature, owner, amount in self.features
                if self._applies(feature, owner, row) and meets(feature.get("tags"), owner, *row.get("tags", ()))
            )
        return self._bonuses[row["id"]]

    @staticmethod
    def _applies(feature, owner, row):
        if kind_of(row) in "pr":
            tested = {"college_name": row.get("college", ()), "power_source_name": [row.get("power_source", "")]}
            values = [filled(row, value) for value in tested.get(feature.get("match"), [row["name"]])]
            everything = feature.get("match") == "all_colleges"
            return feature["type"] == "spell_bonus" and (everything or meets(feature.get("name"), owner, *values))
        return (
            feature["type"] == "skill_bonus"
            and feature.get("selection_type", "skills_with_name") == "skills_with_name"
            and all(
                meets(feature.get(part), owner, filled(row, row.get(part)))
                for part in ("name", "specialization", "optional_specialization")
            )
        )

    def named(self, default, owner, *, trained):
        def specialities(row):
            return [filled(row, row[part]) for part in ("specialization", "optional_specialization") if row.get(part)]

        return [
            row
            for row in self.skills
            if (row.get("points") or "default" in row or not trained)
            and meets(default.get("name"), owner, filled(row, row["name"]))
            and meets(default.get("specialization"), owner, *specialities(row))
        ]

    def first_level(self, row):
        attribute, difficulty = row["difficulty"].split("/")
        easier = bool(row.get("optional_specialization")) and difficulty not in ("e", "w")
        return self.attributes[attribute] + FIRST_STEP[difficulty] + easier

    def _rests_on(self, row, target, seen=()):
        default = self.default[row["id"]]
        if not default or default["type"] != "skill" or row["id"] in seen:
            return False
        others = self.named(default, row, trained=True)
        return any(other is target or self._rests_on(other, target, (*seen, row["id"])) for other in others)

    def _specific_defaults(self, row):
        for default in row.get("defaults", ()):
            if default["type"] != "skill":
                yield default, min(20, self.attributes[default["type"]]) + default.get("modifier", 0)
                continue
            for other in self.named(default, row, trained=True):
                general = meets(default.get("specialization"), row, filled(other, other.get("specialization")))
                modifier = default.get("modifier", 0) - 2 * bool(general and other.get("optional_specialization"))
                yield from self._from_skill(row, other, modifier)
        for other in self.skills if not row.get("optional_specialization") else ():
            same = all(other.get(part) == row.get(part) for part in ("name", "specialization"))
            if same and other.get("optional_specialization") and other.get("points"):
                yield from self._from_skill(row, other, -2)

    def _from_skill(self, row, other, modifier):
        if other is not row and not self._rests_on(other, row) and (level := self.level(other)) is not None:
            speciality = filled(other, other.get("specialization") or other.get("optional_specialization"))
            default = {"type": "skill", "name": filled(other, other["name"]), "modifier": modifier}
            yield (
                default | {"specialization": {"compare": "is", "qualifier": speciality}},
                level - self.bonus(other) + modifier,
            )

    def _choose_default(self, row):
        def key(default):
            parts = (default.get(part) for part in ("name", "specialization"))
            names = (filled(row, part.get("qualifier") if isinstance(part, dict) else part) for part in parts)
            return default["type"], default.get("modifier", 0), *names

        options, present = list(self._specific_defaults(row)), self.default[row["id"]]
        if present and row.get("points") and row.get("defaults"):
            options = [option for option in options if key(option[0]) == key(present)] or options
        if not options:
            return None
        default, level = max(options, key=lambda option: option[1])
        above = level - self.first_level(row)
        points = -max(0, level) if above < 0 else above + 1 if above < 2 else 4 * (above - 1)
        return default | {"level": level, "adjusted_level": level, "points": points}

    def level(self, row):
        return self.level_and_relative(row)[0]

    def level_and_relative(self, row):
        if kind_of(row) in "qr":
            return self._ritual(row) if kind_of(row) == "r" else self._technique(row)
        default, points = self.default.get(row["id"]) or {}, row.get("points", 0)
        wildcard, saved = row["difficulty"].endswith("/w"), default.get("points", 0)
        bought = levels_bought(points // 3 if wildcard else points + max(0, saved))
        if not bought and (wildcard or saved >= 0):
            return None, ""
        level = (self.first_level(row) + bought - 1 if bought else default["adjusted_level"]) + self.bonus(row)
        attribute = row["difficulty"].split("/")[0]
        relative = f"{NAMES.get(attribute, attribute)}{level - self.attributes[attribute]:+}"
        return level - self.load * row.get("encumbrance_penalty_multiplier", 0), relative

    def _best(self, default, owner, *, trained):
        levels = (
            self.level(row) for row in self.named(default, owner, trained=trained) if not (trained and row is owner)
        )
        return max((level for level in levels if level is not None), default=None)

    def _technique(self, row):
        default = row["default"]
        base = self.attributes.get(default["type"]) or self._best(default, row, trained=True)
        if base is None:
            return None, ""
        bought = max(0, row.get("points", 0) - row["difficulty"].endswith("h"))
        above = min(default.get("modifier", 0) + bought + self.bonus(row), row.get("limit", 999))
        return base + above, f"{above:+}"

    def _ritual(self, row):
        found = []
        for college, penalty in [*((college, 0) for college in row.get("college", ())), ("", 6)]:
            default = {"name": row.get("base_skill"), "specialization": {"compare": "is", "qualifier": college}}
            if (base := self._best(default, row, trained=False)) is not None:
                bought = max(0, row.get("points", 0) - row["difficulty"].endswith("h"))
                above = min(0, bought - penalty - row.get("prereq_count", 0)) + self.bonus(row)
                found.append((base + above, f"{above:+}"))
        return max(found, key=lambda pair: pair[0], default=(None, ""))

    def weapon(self, weapon, owner):
        """Its level, and its parry and block as numbers."""
        ranged, name = kind_of(weapon) == "W", filled(owner, owner.get("name") or owner.get("description"))
        by_muscle = not ranged or ("x" in weapon.get("range", "") and "Crossbow" not in str(weapon.get("defaults")))
        strength = self.attributes["st"] + self.calc.get("striking_st_bonus" if by_muscle else "lifting_st_bonus", 0)
        needed = re.match(r"\d*", weapon.get("calc", {}).get("strength", weapon.get("strength", "")))[0]
        own = min(0, strength - int(needed or 0))
        usage = filled(owner, weapon.get("usage"))
        for selection, features in (("weapons_with_name", self.features), ("this_weapon", self._features(owner))):
            for feature, holder, amount in features:
                named = selection == "this_weapon" or meets(feature.get("name"), holder, name)
                if (feature["type"], feature.get("selection_type"), named) == ("skill_bonus", selection, True):
                    own += amount * meets(feature.get("specialization"), holder, usage)
        return self._weapon_levels(weapon, owner, own)

    def _weapon_levels(self, weapon, owner, own):
        load = self.load * ("F" in weapon.get("parry", ""))
        attacks, defences = [], []
        for default in weapon.get("defaults", ()):
            kind, modifier = default["type"], default.get("modifier", 0)
            level = (
                min(20, self.attributes[kind]) if kind in self.attributes else self._best(default, owner, trained=False)
            )
            if level is not None and kind in ("parry", "block"):
                attacks.append(level // 2 + 3 + self.calc.get(f"{kind}_bonus", 0) + modifier)
                defences.append((level + own) // 2 + modifier)
            elif level is not None:
                attacks.append(level + modifier)
                defences.append((level + modifier + own) // 2)
        scores, best_skill = (
            {},
            [
                default["name"]
                for default in weapon.get("defaults", ())
                if "modifier" not in default and isinstance(default.get("name"), str)
            ],
        )
        for name in ("parry", "block"):
            if found := re.match(r"[+-]?\d+", weapon.get(name, "")):
                extra = 3 + self.calc.get(f"{name}_bonus", 0) + int(found[0]) - load
                extra += sum(
                    amount * (levels_of(holder) if feature.get("leveled") else 1)
                    for feature, holder, amount in self.features
                    if feature["type"] == f"weapon_{name}_bonus" and meets(feature.get("name"), holder, *best_skill)
                )
                scores[name] = max(0, floor(max(defences) + extra)) if defences else 0
        return max(0, max(attacks) + own - load) if attacks else 0, scores


def weapons_in(root):
    owners = (row for name in ("traits", "advantages", "skills", "spells", "equipment") for row in walk(root.get(name)))
    return [(weapon, owner) for owner in owners for weapon in owner.get("weapons", ())]


def saved_by_gcs(root):
    """The file once GCS has opened it and saved it again."""
    root = copy.deepcopy(root)
    model = Model(root)
    for row in (*model.skills, *model.spells):
        level, relative = model.level_and_relative(row)
        row["calc"] = {"level": level, "rsl": relative}
    for row in (*model.skills, *model.spells):
        row["defaulted_from"] = model.default.get(row["id"])
        row["calc"] = row["calc"] if (row["calc"]["level"] or 0) > 0 else None
        for name in [name for name in ("calc", "defaulted_from", "points") if not row.get(name, True)]:
            del row[name]
    for weapon, owner in weapons_in(root):
        level, scores = model.weapon(weapon, owner)
        suffixed = {name: f"{score}{weapon[name].lstrip('+-0123456789')}" for name, score in scores.items()}
        weapon["calc"] = weapon.get("calc", {}) | {"level": level} | suffixed
    return root


def imported(root, actor_id="Rosamund00000000"):
    def listed(rows):
        return {f"{place:05}": row for place, row in enumerate(rows)}

    def in_brackets(name, inside):
        return f"{name} ({inside})" if inside else name

    def entry(row):
        calc, parent = row.get("calc", {}), row.get("default", {})
        name = row["name"] + (f"/TL{row['tech_level']}" if row.get("tech_level") and kind_of(row) in "sq" else "")
        parts = (parent.get(part) for part in ("name", "specialization"))
        name = in_brackets(name, row.get("specialization"))
        name = in_brackets(
            name, in_brackets(*(part.get("qualifier") if isinstance(part, dict) else part for part in parts))
        )
        stored = {
            "uuid": row["id"],
            "name": filled(row, name),
            "import": calc.get("level", ""),
            "relativelevel": calc.get("rsl"),
        }
        stored |= {"points": row["points"]} if "points" in row else {}
        if kind_of(row) in "pr":
            return stored | {
                "difficulty": row["difficulty"].upper(),
                "college": row.get("college", ""),
                "import": calc.get("level", 0),
            }
        return stored | {"type": "TECHNIQUE" if parent else "SKILL"}

    def mode(weapon, owner):
        calc, name = weapon.get("calc", {}), owner.get("name") or owner.get("description")
        stored = {
            "name": filled(owner, name),
            "mode": filled(owner, weapon.get("usage")),
            "import": calc.get("level", "0"),
        }
        return stored | {
            "st": weapon.get("strength", ""),
            "parry": calc.get("parry", ""),
            "block": calc.get("block", ""),
        }

    def trait(row):
        name = filled(row, row.get("name"))
        notes = "; ".join(
            one.get("name", "") for one in walk(row.get("modifiers"), lambda one: not one.get("disabled"))
        )
        level = row.get("levels")
        return {"uuid": row["id"], "name": f"{name} {level}" if level else name, "level": level, "notes": notes}

    skills, spells, weapons = leaves(root.get("skills")), leaves(root.get("spells")), weapons_in(root)
    spent = {
        "skills": sum(row.get("points", 0) for row in skills),
        "spells": sum(row.get("points", 0) for row in spells),
    }
    total = root.get("total_points", 0)
    elsewhere = sum(row.get("calc", {}).get("points", 0) for row in (*root["attributes"], *traits_in(root)))
    system = {
        "attributes": {
            row["attr_id"].upper(): {"import": row["calc"]["value"]} for row in root["attributes"] if "calc" in row
        },
        "skills": listed(map(entry, skills)),
        "spells": listed(map(entry, spells)),
        "ads": listed(map(trait, walk(traits_in(root)))),
        "melee": listed(mode(*pair) for pair in weapons if kind_of(pair[0]) == "w"),
        "ranged": listed(mode(*pair) for pair in weapons if kind_of(pair[0]) == "W"),
        "totalpoints": spent | {"total": total, "unspent": total - elsewhere - sum(spent.values())},
    }
    return {
        "_id": actor_id,
        "name": root["profile"].get("name", ""),
        "type": "character",
        "system": system,
        "items": [],
    }


def figures(actor):
    """All of an actor that a change of points can move, in a form that does not depend on who wrote it."""
    system, found = actor["system"], {}
    for row in (*system["skills"].values(), *system["spells"].values()):
        level = int(row["import"] or 0)
        found[f"{row['name']} {row['uuid']}"] = level, int(row.get("points") or 0), level and row["relativelevel"]
    for name in ("melee", "ranged"):
        for place, row in system[name].items():
            scores = ("" if row[score].startswith("0") else row[score] for score in ("parry", "block"))
            found[f"{row['name']} ({row['mode']}) {name} {place}"] = int(row["import"]), *scores
    return found


def as_gcs_would(root, actor):
    """The figures that GCS gives for the points which the actor now has."""
    root = copy.deepcopy(root)
    points = {row["uuid"]: row.get("points") for name in ("skills", "spells") for row in actor["system"][name].values()}
    for row in (*leaves(root.get("skills")), *leaves(root.get("spells"))):
        row["points"] = points[row["id"]] or 0
    return figures(imported(saved_by_gcs(root)))
