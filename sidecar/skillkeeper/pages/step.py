"""The window of any step: the game's preview, what surrounds it, and the button that commits or asks for it."""

from collections.abc import Sequence

from skillkeeper.campaign.commands.steps import CommitStep, DeclineRequest, OpenStep, RequestStep, waiting_request
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.step_planner import StepPlanner
from skillkeeper.campaign.step_span import StepSpan
from skillkeeper.core.commands import Command
from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import Proposal
from skillkeeper.core.text import Text, say
from skillkeeper.pages import tabs
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.questions import questions
from skillkeeper.pages.requests import inputs_to_approve
from skillkeeper.pages.settings import rules_in_force
from skillkeeper.ui.blocks import Block, Field, Line, Notice, Row, Section, View, button
from skillkeeper.ui.form import Form


def step_page(context: PageContext) -> View:
    campaign, form, user = context.campaign, context.form, context.user
    planner = StepPlanner(
        campaign, form.params.get("kind", ""), form.params.get("character", ""), user, context.sender.clock
    )
    kind, member = planner.kind, planner.member
    request_id = form.params.get("request")
    request = waiting_request(member, request_id) if request_id and member and user.gm else None

    blocks = questions(context, planner.members) if user.gm else []
    if request:
        blocks.append(Notice(say("request.from", by=request.by, summary=request.summary), "good"))
    gap, span = _session_span(planner.span, form)
    members, roll_call = _taking_part(planner, form)
    blocks += [*span, *roll_call]

    until = planner.span.until(gap)
    rule_context, inputs = planner.context_shown(members, until), kind.read(form).on_top_of(planner.span.inputs)
    if request:
        inputs = inputs_to_approve(request, kind, rule_context, inputs)
    proposal = Proposal()
    if members or kind.scope == "session":
        proposal = kind.propose(rule_context, inputs)
        blocks += kind.preview(proposal)

    note = form.text("note", say("step.note"), hint=say("step.noteHint")) if kind.needs_note and user.gm else None
    days = planner.days_to_move_clock(proposal, members)
    clock = form.tick("move-clock", say("step.moveClock", count=days)) if days else None
    blocks += [field for field in (note, clock) if field]
    blocks += rules_in_force(campaign, campaign.settings.to_json_object())

    commit = CommitStep(
        kind=kind.kind,
        character=member.id if member else "",
        expects=planner.fingerprint(),
        inputs=inputs.entered(),
        party=() if member else tuple(chosen.id for chosen in members),
        gap=gap,
        note=note.value if note else "",
        move_clock=bool(clock and clock.value),
        request=request.id if request else "",
    )
    refusal = planner.refusal(members, until) or proposal.refusal
    remarks = [Line(refusal, "warning")] if refusal else _secrets(planner, members, until)
    footer = [*remarks, *_buttons(planner, commit, refused=bool(refusal))]

    title = (
        say("session.numbered", number=campaign.record.sessions_closed + 1) if kind.scope == "session" else kind.title
    )
    if member:
        return View(tabs.titled(member, title), blocks, tabs.character_tabs(campaign, member, user), footer, live=False)
    return View(title, blocks, tabs.party_tabs(campaign), footer, live=False)


def _session_span(span: StepSpan, form: Form) -> tuple[int | None, list[Block]]:
    """Where the session ends, if the GM may have missed an earlier end or has reopened it."""
    if not span.stops:
        return None, [] if span.reopened_end is None else [Notice(say("session.reopened", when=span.reopened_end))]
    options = [
        (str(at), say("session.asBefore" if at == span.reopened_end else "session.until", when=at)) for at in span.stops
    ]
    through = form.choice(
        "through", say("session.through"), [*options, ("", say("session.everything"))], str(span.usual_stop or "")
    )
    question = say("session.gap" if span.reopened_end is None else "session.laterRolls")
    return int(through.value) if through.value else None, [Notice(question, "warning", [through])]


def _taking_part(planner: StepPlanner, form: Form) -> tuple[list[Member], list[Block]]:
    chosen, ticks = [], list[Block]()
    remarked: dict[str, tuple[Text, list[str]]] = {}
    for candidate in planner.candidates:
        member, joins = candidate.member, candidate.able
        if planner.member is None and planner.kind.scope == "party":
            if candidate.able:
                ticks.append(tick := form.tick(f"part/{member.id}", member.name, not candidate.remark))
                joins = tick.value
            else:
                # Not the field that the GM may have ticked before the hold began.
                ticks.append(Field(f"held/{member.id}", member.name, "tick", False, disabled=True))
        if candidate.remark:
            remarked.setdefault(repr(candidate.remark), (candidate.remark, []))[1].append(member.name)
        if joins:
            chosen.append(member)
    remarks: list[Block] = [
        Line(say("step.remark", name=names, remark=text), "warning") for text, names in remarked.values()
    ]
    return chosen, [Section(say("step.who"), [Row(ticks), *remarks])] if ticks else remarks


def _secrets(planner: StepPlanner, members: Sequence[Member], until: int) -> list[Block]:
    if not planner.kind.consumes:
        return []
    if not planner.user.gm:
        return [Line(say("step.provisional"), "muted")]
    hidden = {tag.id for tag in planner.campaign.game.rules.tags if tag.secret}
    count = sum(
        (use.secret and use.use is not None) or not hidden.isdisjoint(use.ruling.tags)
        for member in members
        for use in member.uses(until=until)
        if use.skill and not use.set_aside
    )
    return [Line(say("step.reveals", count=count), "warning")] if count else []


def _buttons(planner: StepPlanner, commit: CommitStep, *, refused: bool) -> list[Block]:
    kind, gm = planner.kind, planner.user.gm
    home = tabs.to_character(planner.member) if planner.member and not commit.request else tabs.to_party()
    buttons: list[Block] = [replace(home, label=say("cancel"))]
    command: Command = commit
    name, label = "commit", kind.commit_label
    if commit.request:
        decline = DeclineRequest(character=commit.character, request=commit.request)
        buttons.append(button("decline", say("request.decline"), decline, then=home))
        label = say("request.approve")
    elif gm and kind.players == "when_opened":
        opening = OpenStep(kind=kind.kind, party=commit.party, expects=commit.expects) if commit.party else None
        buttons.append(button("open", say("opened.open"), opening, then=home, reads_fields=True))
    elif not gm and kind.players == "ask":
        command = RequestStep(kind=kind.kind, character=commit.character, expects=commit.expects, inputs=commit.inputs)
        name, label = "ask", say("request.ask")
    main = button(name, label, None if refused else command, tone="strong", then=home, reads_fields=True)
    return [*buttons, replace(main, shown=commit.expects)]
