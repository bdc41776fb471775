"""`skillkeeper install`: copies the module into Foundry's user data folder."""

import argparse
import json
import os
import shutil
import sys
from pathlib import Path

from skillkeeper import __version__
from skillkeeper.core.errors import Refusal, Unreadable
from skillkeeper.server.files import STATIC

MODULE_FOLDER = STATIC / "module"
NAME_THE_FOLDER = (
    "Give the User Data Path from Foundry's configuration screen: skillkeeper install --foundry-data FOLDER"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--foundry-data",
        type=Path,
        metavar="FOLDER",
        help="Foundry's user data folder, the one that holds Data and Config (default: find it)",
    )


def run(args: argparse.Namespace) -> None:
    if not (MODULE_FOLDER / "module.json").is_file():
        raise Refusal("This copy of Skillkeeper has no built module. In a clone, run `make bundles` first.")
    try:
        folder = named_folder(args.foundry_data) if args.foundry_data else find_folder(default_folder(sys.platform))
        used_by_foundry = (folder / "Data").is_dir()
        target = folder / "Data" / "modules" / "skillkeeper"
        replace_module(target)
    except OSError as error:
        raise Refusal(
            f"The module was not installed: {error}. Close Foundry, check that you may write there, and try again."
        ) from error
    print(f"Installed Skillkeeper {__version__} in {target}")
    if used_by_foundry:
        print("Restart Foundry, open your world, and tick Skillkeeper under Game Settings > Manage Modules.")
    else:
        print(f"{folder} had no Data folder yet. Check that it is the User Data Path in Foundry's configuration.")


def default_folder(platform: str) -> Path:
    if platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
    elif platform == "darwin":
        base = Path.home() / "Library" / "Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(base, "FoundryVTT")


def find_folder(default: Path) -> Path:
    """Foundry keeps its options in the default folder even when they send its data elsewhere."""
    options = default / "Config" / "options.json"
    folder = default / configured_path(options) if options.is_file() else default
    if not (folder / "Data").is_dir():
        raise Refusal(f"Foundry's data is not in {folder}. {NAME_THE_FOLDER}")
    return folder


def configured_path(options: Path) -> Path:
    try:
        return Path(json.loads(options.read_bytes()).get("dataPath") or "")
    except (ValueError, AttributeError, TypeError) as error:
        raise Unreadable(f"The dataPath in {options} cannot be read ({error}). {NAME_THE_FOLDER}") from error


def named_folder(given: Path) -> Path:
    # Windows shells, and `--foundry-data=~/x` in any shell, leave the tilde in.
    folder = Path(os.path.expanduser(given)).absolute()  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder. {NAME_THE_FOLDER}")
    # Foundry's "Browse User Data" opens Data, so that folder and its modules are easily given instead.
    if folder.parts[-2:] == ("Data", "modules"):
        return folder.parents[1]
    if folder.name == "Data" and not (folder / "Data").is_dir() and (folder / "modules").is_dir():
        return folder.parent
    return folder


def replace_module(target: Path) -> None:
    """The old copy stays in place until the new one is whole, and returns if the new one cannot take its place."""
    if target.exists() and not is_replaceable(target):
        raise Refusal(f"{target} is not an installed copy of Skillkeeper, so it was left alone. Move it away first.")
    staging = target.with_name(".skillkeeper-install")
    new, old = staging / "new", staging / "old"
    shutil.rmtree(staging, ignore_errors=True)
    try:
        shutil.copytree(MODULE_FOLDER, new)
        if os.path.lexists(target):
            target.rename(old)
        new.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(staging, ignore_errors=True)


def is_replaceable(folder: Path) -> bool:
    """An installed copy, even a damaged one, or an empty folder. Never somebody's source code."""
    names = {entry.name for entry in folder.iterdir()}
    return not names or (bool(names & {"module.json", "skillkeeper.mjs"}) and not names & {".git", "src"})
