"""What a campaign becomes when it is recovered. A preview does the same to a copy in memory."""

from dataclasses import dataclass, field

from pydantic import ValidationError

from skillkeeper.campaign.actors import take_actor
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.recovery_copy import add_missing_uses, read_copy, restore_character
from skillkeeper.campaign.world_data import ClientClock, WorldCopies
from skillkeeper.campaign.world_status import WorldBinding
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.games.registry import GAMES
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import CampaignRecord, CharacterRecord


@dataclass
class Recovered:
    campaign: Campaign
    uses_taken: int = 0  # From the players' copies.
    damaged: list[str] = field(default_factory=list)  # The names of the actors whose copies cannot be read.


@dataclass(frozen=True)
class Recovery:
    binding: WorldBinding
    by: str
    clock: ClientClock

    def new_record(self, rule_set: str) -> CampaignRecord:
        world = self.binding.world
        return CampaignRecord(
            id=self.binding.campaign_id,
            world=world.id,
            origins=(self.binding.origin,),
            title=world.title,
            rule_set=rule_set,
            started_at=self.clock.now,
            world_clock=self.clock.world_time,
        )

    def from_sheets(self) -> Recovered:
        """A campaign in memory, made from what the world holds alone. Raises `Refusal` if that is nothing."""
        world, copies = self.binding.world, self.binding.copies
        if copies.settings is None or world.rule_set is None or world.rule_set not in GAMES:
            raise Refusal(say("setup.noCopies"))
        try:
            settings = GAMES[world.rule_set].game.rules.settings_model.model_validate_json(copies.settings)
        except ValidationError:
            raise Refusal(say("setup.noCopies")) from None
        record = replace(self.new_record(world.rule_set), settings=settings.to_json_object())
        campaign = Campaign(Ledger.new_in_memory(record))
        with campaign.transaction():
            for _ in range(copies.sessions):
                campaign.close_session(0)  # When they ended is not known, and no open use belongs to one.
            return self.carry_on(campaign)

    def from_records(self, ledger: Ledger) -> Recovered:
        """Takes a backup or an export, in memory, with the open uses that the world has and it lacks."""
        campaign, binding = Campaign(ledger), self.binding
        with campaign.transaction():
            campaign.save(replace(campaign.record, origins=binding.origins_with_this(campaign.record)))
            if campaign.record.world != binding.world.id or binding.is_behind(campaign):
                return Recovered(campaign)
            if binding.has_unknown_roll(campaign) and not binding.has_unknown_step(campaign):
                self._ask_about_rolls_in_the_log(campaign)
            return self._catch_up(campaign)

    def carry_on(self, campaign: Campaign) -> Recovered:
        """Goes on with a ledger that lacks some of the world's steps or rolls."""
        if self.binding.has_unknown_step(campaign):
            # The missing steps may have used any of the open uses, so each is asked about.
            campaign.save(replace(campaign.record, recovered_at=self.clock.now))
        else:
            self._ask_about_rolls_in_the_log(campaign)
        campaign.save(replace(campaign.record, forgiven_step=self.binding.world.last_step))
        return self._catch_up(campaign)

    def _ask_about_rolls_in_the_log(self, campaign: Campaign) -> None:
        """Those that neither the ledger nor a player's copy has may have been voided."""
        for member in campaign.members.values():
            for use in [use for use in member.uses() if use.use and not use.question]:
                member.save_roll(replace(use.rolls[0], accepted=True))
        campaign.save(replace(campaign.record, recovered_at=self.clock.now))

    def _catch_up(self, campaign: Campaign) -> Recovered:
        copies, recovered = self.binding.copies, Recovered(campaign)
        actors = {actor.uuid: actor for actor in copies.actors if actor}
        for actor, text in copies.summaries.items():
            try:
                copy = read_copy(actor, text)
                if copy:
                    member = campaign.members.get(actor) or restore_character(campaign, actor, copy)
                    recovered.uses_taken += add_missing_uses(campaign, member, copy, by=self.by, now=self.clock.now)
            except ValidationError:
                recovered.damaged.append(actors[actor].name if actor in actors else actor)
        for actor in set(copies.retired) - campaign.members.keys():
            campaign.add_member(CharacterRecord(id=actor, name="", tracked=False, gone=True), {})
        for actor in actors.keys() & campaign.members.keys():
            take_actor(campaign, actors[actor])
        _follow_roster(campaign, copies)
        self._follow_pause(campaign)
        self.binding.accept_rolls(campaign)
        return recovered

    def _follow_pause(self, campaign: Campaign) -> None:
        copies, pauses = self.binding.copies, campaign.record.pauses
        if copies.pausedAt is not None and not campaign.paused:
            pauses = (*pauses, (copies.pausedAt, None))
        elif campaign.paused and copies.pausedAt is None and "pausedAt" in copies.model_fields_set:
            # When it ended is not known. Rolls since it began that still count come back from the players' copies.
            pauses = (*pauses[:-1], (pauses[-1][0], self.clock.now))
        campaign.save(replace(campaign.record, pauses=pauses))


def _follow_roster(campaign: Campaign, copies: WorldCopies) -> None:
    for member in campaign.members.values():
        if member.id in copies.tracked:
            member.save(replace(member.record, tracked=True))
        elif member.id in copies.retired or member.id in copies.summaries:
            # A world from 0.1.0 lists only those who are tracked, and a retired character keeps its last copy.
            member.save(replace(member.record, tracked=False))
