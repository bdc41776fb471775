"""The window of any step: its preview, and the commit that names that preview."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from typing import Any

from skillkeeper.campaign import steps
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages import delegation, tabs
from skillkeeper.campaign.pages.questions import hold, questions
from skillkeeper.campaign.pages.session import PLAIN_SESSION_END, session_span
from skillkeeper.campaign.pages.settings import rules_in_force
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.errors import Refusal
from skillkeeper.rules.steps import Plan, Procedure
from skillkeeper.screens.blocks import Block, Line, Link, Notice, Row, Section, View
from skillkeeper.screens.form import Done, Form
from skillkeeper.text import Text, say

COMMIT = "commit/"


def procedures(campaign: Campaign) -> dict[str, Procedure[Any]]:
    return {each.kind: each for each in (PLAIN_SESSION_END, *campaign.rules.procedures)}


def preview_key(button: str, values: object) -> str:
    """Tells a repeat of one commit from another commit that was made from the same preview."""
    return f"{button.removeprefix(COMMIT)}:{_digest(values)}"


def step_page(visit: Visit) -> View:
    procedure = procedures(visit.campaign).get(visit.form.params.get("kind", ""))
    if procedure is None:
        raise Refusal(say("error.noPage"))
    return _StepPage(visit, procedure).draw()


def _digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(errors="replace"), digest_size=12).hexdigest()


@dataclass
class _StepPage:
    visit: Visit
    procedure: Procedure[Any]

    def __post_init__(self) -> None:
        visit, procedure = self.visit, self.procedure
        self.campaign, self.form, self.gm = visit.campaign, visit.form, visit.user.gm
        alone = procedure.scope == "character" or not self.gm
        self.member = visit.member() if alone else None
        self.candidates = [self.member] if self.member else self.campaign.party()
        self.until = self.campaign.latest(visit.moment.now)
        self.standings: list[object] = []  # What decides who takes part, and who is present, unless the GM says.
        self.typed = dict(self.form.values)
        wanted = self.form.params.get("request")
        self.request = delegation.waiting_request(self.member, wanted) if wanted and self.member and self.gm else None
        if self.request:
            self.form.values = self.request.values | self.typed
        if self.member and not self.gm:
            opened = procedure.kind in self.member.record.opened
            if procedure.players == "never" or (procedure.players == "when_opened" and not opened):
                raise Refusal(say("step.notAllowed"))

    def draw(self) -> View:
        campaign, form, procedure, member = self.campaign, self.form, self.procedure, self.member
        blocks = questions(self.visit, self.candidates) if self.gm else []
        if self.request:
            blocks.append(Notice(say("request.from", by=self.request.by, summary=self.request.summary), "good"))
        if procedure.scope == "session":
            self.until, span = session_span(self.visit, self.until, awards=procedure.consumes)
            blocks += span
        taking_part = self._taking_part(blocks)
        table = self.visit.table(taking_part, public=not self.gm, until=self.until)
        plan = procedure.plan(table, form) if taking_part or procedure.scope == "session" else None
        blocks += plan.blocks if plan else []

        note = form.text("note", say("step.note"), hint=say("step.noteHint")) if procedure.noted and self.gm else None
        # Days that the GM has already moved the clock by are not offered again.
        days = max(0, plan.days - table.clock_days) if plan and self.gm else 0
        clock = form.tick("move-clock", say("step.moveClock", count=days)) if days else None
        blocks += [field for field in (note, clock) if field]
        blocks += rules_in_force(campaign, campaign.settings.model_dump(mode="json"))

        moment = self.visit.moment
        button_name = COMMIT + self._fingerprint(table.clock_days)
        occasion = steps.Occasion(
            preview=preview_key(button_name, self.typed),
            by=self.visit.user.name,
            now=moment.now,
            until=self.until,
            world_time=moment.world_time,
            clock_to=moment.world_time + days * moment.day_length if clock and clock.value else None,
            note=note.value if note else "",
        )
        refusal = self._held(taking_part) or (plan.refusal if plan else say("step.nobody"))
        footer: list[Block] = [Line(refusal, "warning")] if refusal else self._secrets(taking_part)
        footer += [replace(self._home(), label=say("cancel")), *self._other_buttons(taking_part)]
        if plan and member and not self.gm and procedure.players == "ask":
            ask = partial(delegation.ask, self.visit, member, plan.summary or procedure.title)
            footer.append(form.button("ask", say("request.ask"), ask, tone="strong", disabled=bool(refusal)))
        else:
            label = say("request.approve") if self.request else procedure.commit_label
            commit = partial(self._commit, plan, taking_part, occasion)
            footer.append(form.button(button_name, label, commit, tone="strong", disabled=bool(refusal)))

        number = campaign.record.sessions_closed + 1
        title = say("session.numbered", number=number) if procedure.scope == "session" else procedure.title
        if member:
            links = tabs.character_tabs(campaign, member, self.visit.user)
            return View(tabs.titled(member, title), blocks, links, footer, live=False)
        return View(title, blocks, tabs.party_tabs(campaign), footer, live=False)

    def _home(self) -> Link:
        return tabs.to_character(self.member) if self.member and not self.request else tabs.to_party()

    def _taking_part(self, blocks: list[Block]) -> list[Member]:
        if self.member:
            return [self.member]
        chosen, ticks = [], list[Block]()
        remarked: dict[str, tuple[Text, list[str]]] = {}
        for member in self.candidates:
            if self.procedure.scope == "session":
                remark, joins = member.problem, member.bare is not None
                self.standings.append(any(not use.set_aside for use in member.uses()))
            elif remark := hold(member, consumes=self.procedure.consumes):
                # Not the field that the GM may have ticked before the hold began.
                ticks.append(replace(self.form.tick(f"held/{member.id}", member.name), disabled=True))
                joins = False
            else:
                excuse = self.procedure.sits_out(member.character(member.uses()))
                ticks.append(tick := self.form.tick(f"part/{member.id}", member.name, not excuse))
                remark, joins = excuse, tick.value
            self.standings.append(remark)
            if remark:
                remarked.setdefault(repr(remark), (remark, []))[1].append(member.name)
            if joins:
                chosen.append(member)
        remarks = [Line(say("step.remark", name=names, remark=text), "warning") for text, names in remarked.values()]
        blocks += [Section(say("step.who"), [Row(ticks), *remarks])] if ticks else remarks
        return chosen

    def _held(self, members: Sequence[Member]) -> Text:
        # A plain session end changes nobody, so nothing needs to hold it.
        for member in members if self.procedure is not PLAIN_SESSION_END else ():
            if cause := hold(member, consumes=self.procedure.consumes, until=self.until, public=not self.gm):
                return say("step.remark", name=member.name, remark=cause) if self.gm else say("step.waitForGm")
        return ""

    def _secrets(self, members: Sequence[Member]) -> list[Block]:
        if not self.procedure.consumes:
            return []
        if not self.gm:
            return [Line(say("step.provisional"), "muted")]
        hidden = {tag.id for tag in self.campaign.rules.tags if tag.secret}
        count = sum(
            (use.secret and use.use is not None) or not hidden.isdisjoint(use.ruling.tags)
            for member in members
            for use in member.uses(until=self.until)
            if use.skill and not use.set_aside
        )
        return [Line(say("step.reveals", count=count), "warning")] if count else []

    def _fingerprint(self, clock_days: int) -> str:
        """Changes whenever anything that the reader's preview could have read does, and with nothing else."""
        campaign = self.campaign
        characters = [
            (
                member.record.model_dump_json(include={"id", "profile", "balance", "last_step"}),
                member.bare and member.character((), public=not self.gm).links,
                member.bare and member.bare.sheet.model_dump_json(serialize_as_any=True),
                [
                    (use.id, use.skill and use.skill.id, use.outcome, use.use and sorted(use.use.tags))
                    for use in member.uses(public=not self.gm)
                    if use.use or use.question == "doubt"
                ],
            )
            for member in self.candidates
        ]
        party = None if self.member else (campaign.ledger.head(), clock_days, self.standings)
        return _digest(sorted(self.form.params.items()), campaign.settings.model_dump_json(), party, characters)

    def _other_buttons(self, members: Sequence[Member]) -> list[Block]:
        if self.request:
            decline = partial(delegation.answer_request, self.campaign, members[0], self.request, declined=True)
            return [self.form.button("decline", say("request.decline"), decline, reads_fields=False)]
        if self.gm and self.procedure.players == "when_opened":
            action = partial(delegation.set_opened, self.campaign, members, self.procedure.kind, True)
            return [self.form.button("open", say("opened.open"), action, disabled=not members, reads_fields=False)]
        return []

    def _commit(self, plan: Plan | None, members: Sequence[Member], occasion: steps.Occasion) -> Done:
        if not self.gm:
            # The player's preview left the secret uses and answers out.
            form, (member,) = Form(self.form.params, self.form.values), members
            uses = steps.uses_taken(member, self.until) if self.procedure.consumes else member.uses(public=True)
            plan = self.procedure.plan(
                replace(self.visit.table([], public=True), characters=[member.character(uses)]), form
            )
            if plan.refusal or form.errors:
                raise Refusal(plan.refusal or form.errors[0])
        assert plan is not None  # Else the button was disabled.
        if self.procedure.noted and not occasion.note:
            raise Refusal(say("step.needsNote"))
        steps.commit(self.campaign, self.procedure, plan, members, occasion)
        if self.request:
            delegation.answer_request(self.campaign, members[0], self.request, declined=False)
        return Done(say("step.done"), then=self._home())
