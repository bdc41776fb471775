"""The fields, preview and card for putting the Future Perfect skill list on sheets."""

from skillkeeper.core.steps import as_proposed
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import conversion
from skillkeeper.games.future_perfect.rules.conversion import Choice, Conversion, ConversionInputs, Offer
from skillkeeper.games.future_perfect.views.parts import history_grid
from skillkeeper.ui.blocks import Block, Line, Section
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import open_choice_input, tick_input
from skillkeeper.ui.views import StepKind

ACCEPTED = tick_input("accept/*/*")
CHOSEN = open_choice_input("choose/*/*")


def read(form: Form) -> ConversionInputs:
    return ConversionInputs(accepted=form.by_two_keys(ACCEPTED), chosen=form.by_two_keys(CHOSEN))


def preview(proposal: Conversion) -> list[Block]:
    done = [Line(say("future-perfect.list.done"), "muted")]
    sections = (
        Section(sheet.character.name, [_control(question, sheet.character.id) for question in sheet.questions] or done)
        for sheet in proposal.party
    )
    return [Line(say("future-perfect.list.hint"), "muted"), *sections]


def card(outcome: Conversion) -> list[Block]:
    changed = (sheet for sheet in outcome.party if sheet.result.changes)
    return [Section(sheet.character.name, [history_grid(sheet.result)], folded=True) for sheet in changed]


def _control(question: Offer | Choice | Text, character: str) -> Block:
    if isinstance(question, Offer):
        return ACCEPTED.field(question.label, question.accepted, character, question.key)
    if isinstance(question, Choice):
        return CHOSEN.field(question.label, question.chosen, character, question.key, options=question.options)
    return Line(question, "muted")


CONVERSION = StepKind(
    "skill-list",
    say("future-perfect.list.title"),
    say("future-perfect.list.commit"),
    ConversionInputs,
    read,
    conversion.propose,
    as_proposed,
    preview,
    card,
    scope="party",
)
