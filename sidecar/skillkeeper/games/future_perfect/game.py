"""Savage Worlds Future Perfect, put together."""

from skillkeeper.games.future_perfect.foundry.adapter import SwadeAdapter
from skillkeeper.games.future_perfect.rules.commands import AddOwnSkill, RemoveOwnSkill, SaveAwards, SaveTraits
from skillkeeper.games.future_perfect.rules.rule_set import FuturePerfectRules
from skillkeeper.games.future_perfect.views.adjust import ADJUST
from skillkeeper.games.future_perfect.views.awards import AWARDS
from skillkeeper.games.future_perfect.views.conversion import CONVERSION
from skillkeeper.games.future_perfect.views.edges import BUY_EDGE
from skillkeeper.games.future_perfect.views.forecast import FORECASTER
from skillkeeper.games.future_perfect.views.overview import overview
from skillkeeper.games.future_perfect.views.own_skills import OWN_SKILLS
from skillkeeper.games.future_perfect.views.progress import FuturePerfectProgress
from skillkeeper.games.future_perfect.views.purchases import BUY_ATTRIBUTE, BUY_LANGUAGE, BUY_OTHER_SKILL, BUY_SKILL
from skillkeeper.games.future_perfect.views.session import SESSION_END
from skillkeeper.games.future_perfect.views.shop import SHOP
from skillkeeper.games.future_perfect.views.traits import TRAITS
from skillkeeper.games.game import Game

GAME = Game(
    FuturePerfectRules(),
    SwadeAdapter(),
    FuturePerfectProgress,
    steps=(
        SESSION_END.erased(),
        CONVERSION.erased(),
        ADJUST.erased(),
        BUY_SKILL.erased(),
        BUY_OTHER_SKILL.erased(),
        BUY_ATTRIBUTE.erased(),
        BUY_LANGUAGE.erased(),
        BUY_EDGE.erased(),
    ),
    pages=(SHOP, TRAITS, AWARDS, OWN_SKILLS),
    commands=(SaveAwards, AddOwnSkill, RemoveOwnSkill, SaveTraits),
    overview=overview,
    manual="future-perfect",
    forecaster=FORECASTER,
)
