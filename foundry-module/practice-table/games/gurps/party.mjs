/**
 * @typedef {[name: string, difficulty: string, points: number, talent?: number]} SkillLine
 * @typedef {[name: string, mode: string, skill: string, defence?: "parry" | "block" | "ranged"]} WeaponLine
 * @typedef {object} Build A character as their player made them, before any import.
 * @property {string} name
 * @property {Record<string, number>} attributes
 * @property {number} unspent
 * @property {SkillLine[]} skills
 * @property {SkillLine[]} [spells]
 * @property {[name: string, skill: string, points: number][]} [techniques]
 * @property {WeaponLine[]} weapons
 * @property {[name: string, level?: number][]} [traits]
 */

/** @type {Build[]} */
export const PARTY = [
  {
    name: "Dame Orsolya",
    attributes: { ST: 13, DX: 12, IQ: 10, HT: 12, Will: 11, Per: 10 },
    unspent: 4,
    skills: [
      ["Broadsword", "DX/A", 16],
      ["Shield (Shield)", "DX/E", 4],
      ["Stealth", "DX/A", 4],
      ["Climbing", "DX/A", 2],
      ["Riding (Equines)", "DX/A", 1],
      ["Leadership", "IQ/A", 8],
      ["Heraldry", "IQ/A", 1],
    ],
    techniques: [["Feint", "Broadsword", 2]],
    weapons: [
      ["Cavalry Sword", "Swing", "Broadsword", "parry"],
      ["Cavalry Sword", "Thrust", "Broadsword", "parry"],
      ["Medium Shield", "Bash", "Shield (Shield)", "block"],
    ],
  },
  {
    name: "Wick",
    attributes: { ST: 9, DX: 14, IQ: 12, HT: 11, Will: 11, Per: 13 },
    unspent: 2,
    skills: [
      ["Knife", "DX/E", 4],
      ["Stealth", "DX/A", 8],
      ["Pickpocket", "DX/H", 4],
      ["Climbing", "DX/A", 2],
      ["Lockpicking/TL3", "IQ/A", 8],
      ["Fast-Talk", "IQ/A", 4],
      ["Observation", "Per/A", 2],
      ["Streetwise", "IQ/A", 1],
    ],
    weapons: [["Dagger", "Thrust", "Knife", "parry"]],
  },
  {
    name: "Magister Quill",
    attributes: { ST: 9, DX: 10, IQ: 14, HT: 10, Will: 14, Per: 12 },
    unspent: 6,
    skills: [
      ["Staff", "DX/A", 4],
      ["Thaumatology", "IQ/VH", 8],
      ["Research/TL3", "IQ/A", 2],
      ["History (The Salt Kingdoms)", "IQ/H", 2],
      ["Meditation", "Will/H", 1],
    ],
    spells: [
      ["Light", "IQ/H", 2],
      ["Ignite Fire", "IQ/H", 4],
      ["Seek Water", "IQ/H", 1],
    ],
    weapons: [["Quarterstaff", "Swing", "Staff", "parry"]],
    traits: [["Eidetic Memory"]],
  },
  {
    name: "Sister Marrow",
    attributes: { ST: 10, DX: 11, IQ: 13, HT: 11, Will: 13, Per: 13 },
    unspent: 3,
    skills: [
      ["Judo", "DX/H", 8],
      ["Hiking", "HT/A", 2],
      ["Diagnosis/TL3", "IQ/H", 2, 2],
      ["First Aid/TL3", "IQ/E", 2, 2],
      ["Pharmacy/TL3 (Herbal)", "IQ/H", 4, 2],
      ["Diplomacy", "IQ/H", 4],
    ],
    techniques: [["Arm Lock", "Judo", 1]],
    weapons: [],
    traits: [["Talent (Healer)", 2]],
  },
  {
    name: "Fenwick Tarn",
    attributes: { ST: 11, DX: 13, IQ: 11, HT: 12, Will: 11, Per: 14 },
    unspent: 0,
    skills: [
      ["Bow", "DX/A", 12],
      ["Axe/Mace", "DX/A", 2],
      ["Swimming", "HT/E", 2],
      ["Tracking", "Per/A", 4, 1],
      ["Survival (Swampland)", "Per/A", 2, 1],
      ["Fishing", "Per/E", 1, 1],
    ],
    weapons: [
      ["Longbow", "", "Bow", "ranged"],
      ["Hatchet", "Swing", "Axe/Mace", "parry"],
    ],
    traits: [["Talent (Outdoorsman)", 1]],
  },
  {
    name: "Captain Brine",
    attributes: { ST: 11, DX: 12, IQ: 12, HT: 11, Will: 12, Per: 12 },
    unspent: 1,
    skills: [
      ["Shortsword", "DX/A", 8],
      ["Brawling", "DX/E", 2],
      ["Carousing", "HT/E", 4],
      ["Sailor!", "IQ/W", 24],
      ["Merchant", "IQ/A", 2],
      ["Gambling", "IQ/A", 1],
    ],
    weapons: [
      ["Cutlass", "Swing", "Shortsword", "parry"],
      ["Natural Attacks", "Punch", "Brawling", "parry"],
    ],
  },
];
