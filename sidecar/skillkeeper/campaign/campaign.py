"""A campaign in memory, kept in step with its ledger."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import ValidationError

from skillkeeper.campaign.assessment import AssessedUse, CampaignRules, Timeline
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.world_data import ClientClock, User
from skillkeeper.core.documents import Document
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import AnyCharacter, AnyContext, RuleContext
from skillkeeper.core.text import say
from skillkeeper.games.registry import GAMES
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import CampaignRecord, CharacterRecord
from skillkeeper.ledger.schema import explain
from skillkeeper.ledger.transfer import damaged


class Campaign:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.written_at: float | None = None  # Of the last write that no backup holds.
        self.reload()

    def reload(self) -> None:
        self.record = self.ledger.campaign()
        if self.record.rule_set not in GAMES:
            raise Refusal(say("error.ruleSet", name=self.record.rule_set))
        self.registered = GAMES[self.record.rule_set]
        self.game = self.registered.game
        self.settings = self.game.rules.settings_model.model_validate(self.record.settings)
        self.session_ends = tuple(self.ledger.session_ends())
        self._newest_time: int | None = None
        rules = self._rules()
        self.members = {
            record.id: Member(self.ledger, rules, record, document) for record, document in self.ledger.characters()
        }

    def reload_times(self) -> None:
        """After they have been mended in the ledger. Unlike `reload`, this leaves sheet syncs under way."""
        self.record, self.session_ends = self.ledger.campaign(), tuple(self.ledger.session_ends())
        self._newest_time, rules = None, self._rules()
        for record, _ in self.ledger.characters():
            self.members[record.id].reload_record(record)
            self.members[record.id].follow(rules)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Every write goes inside one. Leaving it commits durably, or else puts ledger and memory back as they were."""
        written_before = self.ledger.rows_written
        try:
            yield
            self.ledger.commit()
        except BaseException as error:
            self.ledger.roll_back()
            if self.ledger.rows_written != written_before:
                self.reload()
            if isinstance(error, sqlite3.Error):
                raise explain(error, self.ledger.name) from error
            raise
        if self.ledger.rows_written != written_before:
            self.written_at = time.monotonic()

    def party(self) -> list[Member]:
        """The tracked characters whose actors exist, by name."""
        active = (member for member in self.members.values() if member.active)
        return sorted(active, key=lambda member: member.name.casefold())

    def member_for(self, user: User, character: str) -> Member:
        """Every page and command that a player can use finds its character through this."""
        if not (user.gm or character in user.owns):
            raise Refusal(say("error.notYours"))
        member = self.members.get(character)
        if member is None or not (user.gm or member.active):
            raise Refusal(say("error.notTracked"))
        return member

    def current_member(self, actor: str) -> Member | None:
        """An actor's member, or that of the actor which has taken its place."""
        member = self.members.get(actor)
        return self.current_member(member.record.heir) if member and member.record.heir else member

    def open_use(self, message_id: str) -> AssessedUse | None:
        """The use that a roll belongs to, unless a step has consumed it."""
        stored = self.ledger.roll(message_id)
        if stored is None or stored.step is not None:
            return None
        return self.members[stored.character].open_uses().of_roll(message_id)

    def required_use(self, message_id: str) -> AssessedUse:
        if use := self.open_use(message_id):
            return use
        stored = self.ledger.roll(message_id)
        raise Refusal(say("ruling.consumed" if stored and stored.record.attempt else "ruling.noUse"))

    def rule_context(self, characters: Sequence[AnyCharacter], user: User, clock: ClientClock) -> AnyContext:
        days = min((self.days_idle(self.members[character.id], clock) for character in characters), default=0)
        return RuleContext(self.settings, characters, user.gm, days if user.gm else 0)

    def days_idle(self, member: Member, clock: ClientClock) -> int:
        """The game time since a character's last use, or with none open, since the last step that took any."""
        times = (use.rolls[0].world_time for use in reversed(member.uses()) if use.use)
        since = next((time for time in times if time is not None), self.record.world_clock)
        return 0 if since is None else max(0, int((clock.world_time - since) // clock.day_length))

    def game_context(self, character: str | None, user: User, clock: ClientClock) -> AnyContext:
        """For a game's own page or command: one character, or else every one whose sheet can be read."""
        members = (
            [member for member in self.party() if not member.problem]
            if character is None
            else [self.member_for(user, character)]
        )
        public = not user.gm
        return self.rule_context(
            [member.character(member.uses(public=public), public=public) for member in members], user, clock
        )

    @property
    def reopened_end(self) -> int | None:
        """Where the present session ended before, if an undo has reopened it."""
        closed = self.record.sessions_closed
        return self.session_ends[closed] if len(self.session_ends) > closed else None

    @property
    def paused(self) -> bool:
        return bool(self.record.pauses) and self.record.pauses[-1][1] is None

    def latest(self, now: int) -> int:
        """`now`, or the newest time on record if the browser's idea of the server's clock is behind that."""
        rolls = (roll.rolled_at for member in self.party() for roll in member.rolls.values())
        consumed = (member.record.consumed_until for member in self.members.values())
        pauses = (end or start for start, end in self.record.pauses[-1:])
        untracked = (end for member in self.members.values() for _, end in member.record.untracked)
        since = self.record.started_at, self.record.recovered_at
        latest = max(now, *since, *rolls, *consumed, *pauses, *untracked, *self.session_ends[-1:])
        self._newest_time = max(latest, self._newest_time or 0)
        return latest

    @property
    def newest_time(self) -> int:
        """No time on record is later. Unlike `latest`, it costs nothing to ask."""
        return self.latest(0) if self._newest_time is None else self._newest_time

    def note_time(self, at: int) -> None:
        """For any time that is put on record without coming from `latest`."""
        self._newest_time = max(at, self.newest_time)

    def check_fits_rules(self, record: CharacterRecord) -> None:
        """For a record from outside the ledger. Raises `ValidationError`."""
        self.game.rules.profile_model.model_validate(record.profile)
        self.game.rules.balance_model.model_validate(record.balance)

    def save(self, record: CampaignRecord) -> None:
        before = self._rules()
        self.ledger.put_campaign(record)
        if record.settings != self.record.settings:
            self.settings = self.game.rules.settings_model.model_validate(record.settings)
        self.record = record
        if (rules := self._rules()) != before:
            for member in self.members.values():
                member.follow(rules)

    def save_announced_roll(self, number: int) -> None:
        """This comes with every roll, so unlike `save` it does not write the settings out again."""
        self.ledger.put_announced_roll(number)
        self.record = self.record.model_copy(update={"announced_roll": number, "forgiven_roll": None})

    def close_session(self, at: int) -> None:
        """An undo lowers `sessions_closed` but keeps the end, so that no two sessions merge unasked."""
        number = self.record.sessions_closed + 1
        self.ledger.put_session_end(number, at)
        self.session_ends = tuple(self.ledger.session_ends())
        self.save(replace(self.record, sessions_closed=number))

    def forget_session_ends(self, *, after: int) -> None:
        self.ledger.delete_session_ends(after=after)
        self.reload_times()

    def add_member(self, record: CharacterRecord, document: Document) -> Member:
        self.ledger.put_character(record, document)
        member = self.members[record.id] = Member(self.ledger, self._rules(), record, document)
        return member

    def _rules(self) -> CampaignRules:
        record = self.record
        timeline = Timeline(self.session_ends, record.sessions_closed, record.pauses, record.recovered_at)
        return CampaignRules(self.game, self.settings, timeline)


def import_campaign(content: bytes, name: str) -> Campaign:
    """An export as a campaign in memory, once all of it has been found readable."""
    try:
        campaign = Campaign(Ledger.from_export(content, name))
        for member in campaign.members.values():
            campaign.check_fits_rules(member.record)
    except ValidationError as error:
        raise damaged(name, error.title, error) from None
    return campaign
