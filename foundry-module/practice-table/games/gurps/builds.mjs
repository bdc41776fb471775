// A build as GCS saves it, and as Game Aid 0.18 stores it after importing that file.

/** @import {Build, SkillLine} from "./party.mjs" */

/** @type {Record<string, number>} */
const FIRST_STEP = { E: 0, A: -1, H: -2, VH: -3, W: -3 };
const OTHER_POINTS = 100;

/** @type {(prefix: string, name: string) => string} */
const idOf = (prefix, name) => `${prefix}${name.replace(/\W/g, "")}`.padEnd(17, "0").slice(0, 17);
/** @type {(number: number) => string} */
const signed = (number) => (number < 0 ? `${number}` : `+${number}`);
/** @type {(rows: Source[]) => number} */
const pointsIn = (rows) => rows.reduce((sum, { points }) => sum + points, 0);

/**
 * @param {Build} build
 * @param {string} prefix
 * @param {SkillLine} line
 */
function skillRow(build, prefix, [name, difficulty, points, talent = 0]) {
  const [attribute, hardness] = difficulty.split("/");
  const counted = hardness === "W" ? points / 3 : points;
  const relative = FIRST_STEP[hardness] + talent + (counted < 4 ? counted - 1 : 1 + counted / 4);
  const byAttribute = { type: attribute.toLowerCase(), modifier: FIRST_STEP[hardness] - 4 };
  const defaults = prefix === "s" && hardness !== "W" ? [byAttribute] : [];
  const calc = { level: build.attributes[attribute] + relative, rsl: attribute + signed(relative) };
  return { id: idOf(prefix, name), name, difficulty: difficulty.toLowerCase(), points, defaults, calc };
}

/**
 * @param {Build} build
 * @returns {Source}
 */
export function gcsFile(build) {
  const skills = build.skills.map((line) => skillRow(build, "s", line));
  const spells = (build.spells ?? []).map((line) => skillRow(build, "p", line));
  /** @type {(name: string) => number} */
  const levelOf = (name) => skills.find((skill) => skill.name === name)?.calc.level ?? 0;
  const techniques = (build.techniques ?? []).map(([name, skill, points]) => ({
    id: idOf("q", name),
    name,
    difficulty: "a",
    points,
    default: { type: "skill", name: skill },
    calc: { level: levelOf(skill) + points, rsl: signed(points) },
  }));
  const equipment = build.weapons.map(([name, usage, skill, kind = "parry"]) => {
    const level = levelOf(skill);
    const calc = kind === "ranged" ? { level } : { level, [kind]: `${3 + Math.floor(level / 2)}` };
    const defaults = [
      { type: "skill", name: skill },
      { type: "dx", modifier: usage === "Punch" ? 0 : -5 },
    ];
    const weapon = { id: idOf(kind === "ranged" ? "W" : "w", usage + name), usage, defaults, calc };
    return { id: idOf("e", usage + name), description: name, weapons: [weapon] };
  });
  return {
    version: 5,
    profile: { name: build.name },
    total_points: OTHER_POINTS + pointsIn([...skills, ...techniques, ...spells]) + build.unspent,
    attributes: Object.entries(build.attributes).map(([id, value]) => ({ attr_id: id.toLowerCase(), calc: { value } })),
    traits: (build.traits ?? []).map(([name, levels]) => ({ id: idOf("t", name), name, levels })),
    skills: [...skills, ...techniques],
    spells,
    equipment,
  };
}

/** @type {(rows: Source[]) => Source} */
const listed = (rows) => Object.fromEntries(rows.map((row, index) => [`${index}`.padStart(5, "0"), row]));

/** @param {Source} row */
function importedSkill({ id, name, points, calc, default: parent }) {
  const entry = { uuid: id, import: calc.level, level: "", points, relativelevel: calc.rsl, contains: {} };
  return { ...entry, name: parent ? `${name} (${parent.name})` : name, type: parent ? "TECHNIQUE" : "SKILL" };
}

/**
 * @param {Source} file
 * @param {boolean} ranged
 */
function importedWeapons(file, ranged) {
  /** @type {Source[]} */
  const held = file.equipment.filter((/** @type {Source} */ item) => item.weapons[0].id.startsWith("W") === ranged);
  return held.map(({ description, weapons: [{ usage, calc }] }) => ({
    name: description,
    mode: usage,
    uuid: "",
    level: "",
    import: ranged ? calc.level : `${calc.level}`,
    ...(!ranged && { parry: calc.parry ?? "", block: calc.block ?? "" }),
  }));
}

/**
 * An actor's `system`. Like the real import, this drops difficulties, defaults and the skill behind each weapon.
 * @param {Source} file
 * @returns {Source}
 */
export function imported(file) {
  const [skills, spells, total] = [pointsIn(file.skills), pointsIn(file.spells), file.total_points];
  /** @type {Record<string, Source[]>} */
  const { attributes, traits } = file;
  const scores = attributes.map(({ attr_id, calc }) => [attr_id.toUpperCase(), { import: calc.value, value: 10 }]);
  const ads = traits.map(({ id, name, levels: level }) => ({
    uuid: id,
    name: level ? `${name} ${level}` : name,
    level,
  }));
  return {
    attributes: Object.fromEntries(scores),
    skills: listed(file.skills.map(importedSkill)),
    spells: listed(file.spells.map((/** @type {Source} */ row) => ({ ...importedSkill(row), type: undefined }))),
    ads: listed(ads),
    melee: listed(importedWeapons(file, false)),
    ranged: listed(importedWeapons(file, true)),
    totalpoints: { skills, spells, total, unspent: total - OTHER_POINTS - skills - spells },
  };
}
