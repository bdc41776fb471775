"""`skillkeeper campaigns`"""

import argparse
import json

from skillkeeper.cli.options import add_data_dir, data_folder
from skillkeeper.core.errors import StorageError
from skillkeeper.ledger.folder import DataFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    folder = data_folder(args)
    found = [describe(folder, campaign_id) for campaign_id in folder.campaigns()]
    if args.json:
        print(json.dumps(found, indent=2))
        return
    for campaign in found:
        about = campaign.get("problem") or "{title} ({rule_set}), {sessions} sessions, {steps} steps.".format(
            **campaign
        )
        print(f"{campaign['id']}  {about} Newest backup: {campaign['backup'] or 'none'}")
    if not found:
        print(f"There are no campaigns in {folder.root}.")


def describe(folder: DataFolder, campaign_id: str) -> dict[str, object]:
    known = {"id": campaign_id, "backup": next((str(backup.path) for backup in folder.backups(campaign_id)), None)}
    try:
        with folder.reading(campaign_id) as ledger:
            record, steps = ledger.campaign(), ledger.head()[0]
    except StorageError as error:
        return known | {"problem": str(error)}
    return known | {
        "title": record.title,
        "rule_set": record.rule_set,
        "sessions": record.sessions_closed,
        "steps": steps,
    }
