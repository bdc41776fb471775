"""Seeded GCS characters with all that makes levels depend on each other."""

from tests.games.gurps.builds import character, pack, ritual, skill, talent, technique, weapon

SKILLS = [
    ("Broadsword", "dx/a", "dx-5", "Rapier-4", "Shortsword-2"),
    ("Shortsword", "dx/a", "dx-5", "Broadsword-2"),
    ("Rapier", "dx/a", "dx-5", "Broadsword-4"),
    ("Guns:Pistol", "dx/e", "dx-4", "Guns-2"),
    ("Guns:Rifle", "dx/e", "dx-4", "Guns-2"),
    ("Karate", "dx/h"),
    ("Acting", "iq/a", "iq-5", "Dancing-3"),
    ("Dancing", "dx/a", "dx-5", "Acting-3"),
    ("Science!", "iq/w"),
    ("Physics", "iq/vh", "iq-6"),
    ("Ritual Magic", "iq/vh"),
    ("Ritual Magic:Air", "iq/vh", "Ritual Magic-6"),
]


def random_character(rng):
    def points():
        return rng.choice([1, 1, 2, 3, 4, 6, 8, 12, 20, 28])

    skills = [
        skill(name, difficulty, points() * (3 if "!" in name else 1), *defaults)
        for name, difficulty, *defaults in SKILLS
    ]
    skills.append(skill("Climbing", "dx/a", points(), "dx-5", encumbrance_penalty_multiplier=1))
    rng.shuffle(skills)
    return character(
        *skills,
        technique("Feint", "Rapier", rng.randint(2, 6), limit=4),
        ritual("Breeze", "Air", rng.choice([0, 2, 5]), prerequisites=2),
        ritual("Mend", "Healing", rng.choice([0, 3])),
        talent("Talent (Showy)", rng.randint(1, 3), "Acting", "Rapier"),
        weapon(
            "Heirloom",
            "Broadsword",
            "Shortsword-2",
            "dx-5",
            modes=("Swing", "Thrust"),
            parry="0",
            strength=str(rng.randint(10, 13)),
        ),
        weapon("Foil", "Rapier", "Broadsword-4", "dx-5", parry="0F"),
        weapon("Spurs", "Karate-2", parry="-1"),
        pack(rng.choice([0, 30, 50])),
        unspent=rng.randint(0, 12),
        dx=rng.randint(10, 14),
        iq=rng.choice([11, 13, 22]),
    )
