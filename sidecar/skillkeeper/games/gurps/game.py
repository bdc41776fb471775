"""GURPS skill maintenance, put together."""

from skillkeeper.games.game import Game
from skillkeeper.games.gurps.foundry.adapter import GameAidAdapter
from skillkeeper.games.gurps.foundry.gcs.commands import ForgetGcsFile, ReadGcsFile, UpdateGcsFile
from skillkeeper.games.gurps.rules.commands import SaveMaintenance, SaveOccupations
from skillkeeper.games.gurps.rules.rule_set import GurpsRules
from skillkeeper.games.gurps.views.adjust import ADJUST
from skillkeeper.games.gurps.views.downtime import DOWNTIME
from skillkeeper.games.gurps.views.forecast import FORECASTER
from skillkeeper.games.gurps.views.gcs import GCS_PAGE
from skillkeeper.games.gurps.views.maintenance import MAINTENANCE
from skillkeeper.games.gurps.views.occupations import OCCUPATIONS
from skillkeeper.games.gurps.views.progress import GurpsProgress
from skillkeeper.games.gurps.views.spend import SPEND

GAME = Game(
    GurpsRules(),
    GameAidAdapter(),
    GurpsProgress,
    steps=(DOWNTIME.erased(), SPEND.erased(), ADJUST.erased()),
    pages=(MAINTENANCE, OCCUPATIONS, GCS_PAGE),
    commands=(SaveMaintenance, SaveOccupations, ReadGcsFile, ForgetGcsFile, UpdateGcsFile),
    manual="gurps",
    forecaster=FORECASTER,
)
