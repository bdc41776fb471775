"""The campaigns on this computer, as the home page lists and imports them."""

from contextlib import closing
from functools import partial

from skillkeeper.campaign.campaign import Campaign, import_campaign
from skillkeeper.core.errors import SkillkeeperError
from skillkeeper.core.files import EncodedFile, decode_export
from skillkeeper.core.frozen import digest
from skillkeeper.core.text import Text, say
from skillkeeper.games.registry import GAMES
from skillkeeper.ledger.folder import DataFolder
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.server.home_protocol import CampaignShown, ImportFile, ImportResult
from skillkeeper.server.host import Host


async def list_campaigns(host: Host, folder: DataFolder) -> list[CampaignShown]:
    shown = [await host.run(one, partial(describe, host, folder, one)) for one in folder.campaigns()]
    return sorted(shown, key=lambda campaign: campaign.title.casefold())


def describe(host: Host, folder: DataFolder, campaign_id: str) -> CampaignShown:
    """Without opening it, which would load its game and all its characters."""
    revision = ""
    if campaign := host.store.if_open(campaign_id):
        record = campaign.record
        revision = digest(id(campaign), campaign.ledger.rows_written, host.store.backups_tried)
    else:
        try:
            with folder.reading(campaign_id) as ledger:
                record = ledger.campaign()
        except SkillkeeperError as error:
            return CampaignShown(campaign_id, campaign_id, problem=error.text)
        except (TypeError, ValueError):  # Whole pages, but no record in them that makes sense.
            return CampaignShown(
                campaign_id, campaign_id, problem=say("storage.damaged", path=str(folder.path(campaign_id)))
            )
    rules = GAMES[record.rule_set].title if record.rule_set in GAMES else record.rule_set
    in_foundry = host.groups[campaign_id].writer is not None
    failure = host.store.backup_failures.get(campaign_id)
    return CampaignShown(
        campaign_id,
        record.title,
        rules,
        record.sessions_closed,
        in_foundry,
        revision,
        backup_problem=failure.text if failure else "",
    )


async def import_file(host: Host, folder: DataFolder, request: ImportFile) -> ImportResult:
    imported = await host.in_worker(partial(_read, request.file))
    return await host.run(imported.record.id, partial(_install, host, folder, imported, request.replaces))


def _read(upload: EncodedFile) -> Campaign:
    file = decode_export(upload)
    return import_campaign(file.content, file.name)


def _install(host: Host, folder: DataFolder, imported: Campaign, replaces: str) -> ImportResult:
    """A campaign that is here already is replaced only after the GM has seen what each copy holds."""
    record = imported.record
    with closing(imported.ledger):
        if folder.path(record.id).exists():
            try:
                with folder.reading(record.id) as present:
                    here, holds_less = _contents(present), _holds_less(imported.ledger, present)
            except (SkillkeeperError, TypeError, ValueError):
                here, holds_less = say("home.import.unreadable"), False
            if replaces != digest(here):
                key = "home.import.replaceWithLess" if holds_less else "home.import.replace"
                return ImportResult(
                    say(key, title=record.title, here=here, file=_contents(imported.ledger)), digest(here)
                )
        try:
            host.store.install(record.id, imported.ledger)
        finally:
            host.groups[record.id].restart()
    return ImportResult(say("home.import.done", title=record.title))


def _holds_less(file: Ledger, present: Ledger) -> bool:
    return file.head()[0] < present.head()[0] or file.roll_count() < present.roll_count()


def _contents(ledger: Ledger) -> Text:
    sessions = ledger.campaign().sessions_closed
    return say("home.import.contents", sessions=sessions, steps=ledger.head()[0], rolls=ledger.roll_count())
