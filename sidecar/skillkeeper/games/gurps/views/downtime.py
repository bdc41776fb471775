"""The downtime's fields, and the step put together."""

from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules import downtime
from skillkeeper.games.gurps.rules.downtime import DowntimeInputs
from skillkeeper.games.gurps.views.downtime_card import card
from skillkeeper.games.gurps.views.downtime_preview import BASE, DAYS, DICE, MEMORY, MODIFIER, preview
from skillkeeper.games.gurps.views.guesses import DEFAULT, LINK
from skillkeeper.games.gurps.views.plan import PRACTISED, plan
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import StepKind


def read(form: Form) -> DowntimeInputs:
    return DowntimeInputs(
        days=form.get(DAYS),
        bases=form.by_key(BASE),
        memories=form.by_key(MEMORY),
        modifiers=form.by_key(MODIFIER),
        practised=form.by_two_keys(PRACTISED),
        dice=form.by_two_keys(DICE),
        links=form.by_two_keys(LINK),
        defaults=form.by_two_keys(DEFAULT),
    )


DOWNTIME = StepKind(
    "downtime",
    say("gurps.downtime.title"),
    say("gurps.downtime.commit"),
    DowntimeInputs,
    read,
    downtime.propose,
    downtime.resolve,
    preview,
    card,
    scope="party",
    consumes=True,
    players="when_opened",
    players_inputs=("dice",),
    plan=plan,
    sits_out=downtime.sits_out,
)
