"""`skillkeeper serve`"""

import argparse
import asyncio
import errno
import logging
import os
import signal
import ssl
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path

from skillkeeper import __version__
from skillkeeper.cli import code
from skillkeeper.cli.options import add_data_dir, data_folder
from skillkeeper.core.errors import FolderInUse, Refusal, SkillkeeperError
from skillkeeper.home.computer import Computer
from skillkeeper.home.settings import HomeSettings
from skillkeeper.ledger.folder import DataFolder
from skillkeeper.server import interpreter
from skillkeeper.server.frames import Endpoint
from skillkeeper.server.pairing import Pairings
from skillkeeper.server.sidecar import Sidecar

PORT = 30417
# By the address that is listened on, the name by which this computer's browser reaches the home page.
HOME_HOSTS = {
    "127.0.0.1": "127.0.0.1",
    "0.0.0.0": "127.0.0.1",
    "": "127.0.0.1",
    "localhost": "localhost",
    "::1": "[::1]",
    "::": "[::1]",
}


class PortInUse(Refusal):
    def __init__(self, port: int) -> None:
        super().__init__(f"Port {port} is in use. Stop the program that has it, or choose another with --port.")
        self.port = port


def add_port(parser: argparse.ArgumentParser) -> None:
    default = os.environ.get("SKILLKEEPER_PORT") or PORT
    parser.add_argument("--port", type=int, default=default, metavar="P", help="the port (default: %(default)s)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="the address to listen on (default: %(default)s)"
    )
    add_port(parser)
    add_data_dir(parser)
    parser.add_argument("--cert", type=Path, metavar="FILE", help="a TLS certificate chain in PEM, to serve wss://")
    parser.add_argument("--key", type=Path, metavar="FILE", help="its private key, if that is a separate file")
    parser.add_argument("--or-code", action="store_true", help="if a sidecar already runs, print a fresh pairing code")


def run(args: argparse.Namespace) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    folder, tls = data_folder(args), _tls(args.cert, args.key)
    try:
        serve_until_stopped(folder, args.host, args.port, tls, _update_installed_module)
    except FolderInUse:
        if not args.or_code:
            raise
        print("Skillkeeper is already running.")
        code.run(args)
        if sys.stdin and sys.stdin.isatty():
            input("Press Enter to close this window.")


def serve_until_stopped(
    folder: DataFolder, host: str, port: int, tls: ssl.SSLContext | None, on_start: Callable[[Computer], None]
) -> str:
    """Returns its last words, which it has also printed."""
    if not 0 <= port <= 65535:
        raise Refusal("--port must be from 0 to 65535.")
    sidecar = asyncio.run(_serve_until_stopped(folder, host, port, tls, on_start))
    last_words = f"Skillkeeper has stopped. {_what_is_saved(sidecar)}"
    with suppress(OSError):  # The terminal may have been closed.
        print(last_words)
    return last_words


def _update_installed_module(computer: Computer) -> None:
    """From a terminal, Foundry's folder is touched only if the GM has had the home page install there."""
    if computer.settings.foundry_data:
        computer.update_module()


def _what_is_saved(sidecar: Sidecar) -> str:
    """Raises `Refusal` if a campaign is not in the data folder, whole."""
    store = sidecar.real.store
    if store.unsaved:
        raise Refusal(" ".join(["Stopped, but not everything is saved.", *map(str, store.unsaved)]))
    troubles = [str(failure) for failure in store.backup_failures.values()]
    if sidecar.storage_has_failed:
        troubles.append("Some changes could not be saved when they were made. The lines above say why.")
    return " ".join(dict.fromkeys(troubles)) or "Everything is saved."


@asynccontextmanager
async def serving(
    folder: DataFolder, host: str, port: int, tls: ssl.SSLContext | None, stop: Callable[[], None]
) -> AsyncIterator[tuple[Sidecar, Computer]]:
    """The whole sidecar, with its data folder locked, but without the terminal's keys and signals."""

    def new_home_page() -> Endpoint:
        from skillkeeper.home.connection import HomeConnection  # Not before it is needed, for a quick start.

        return HomeConnection(sidecar.real, computer)

    with folder.locked(), closing(Pairings(folder.root)) as pairings:
        pairings.forget_practice()
        computer = Computer(folder.root, HomeSettings.load(folder.root), stop)
        sidecar = Sidecar(folder, pairings, partial(_show_code, pairings), new_home_page)
        async with AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(sidecar.listening(host, port, tls))
            except OSError as error:
                raise _cannot_listen(error, host, port) from error
            secure, computer.port = "s" if tls else "", sidecar.port
            address = f"{secure}://{f'[{host}]' if ':' in host else host}:{sidecar.port}"
            home = f"http{secure}://{HOME_HOSTS[host]}:{sidecar.port}" if host in HOME_HOSTS else ""
            computer.settings.address = home
            computer.remember()
            print(f"Skillkeeper {__version__} is listening on ws{address}")
            print(f"Campaigns are kept in {folder.root}")
            if home:
                print(f"Home page: {computer.settings.link}")
            print(f"Practice table: {home or f'http{address}'}/practice/")
            _show_code(pairings)
            yield sidecar, computer


def _show_code(pairings: Pairings) -> None:
    with suppress(SkillkeeperError, OSError):  # A full disk or a closed terminal must not fail a pairing.
        code.show_code(pairings)


def _cannot_listen(error: OSError, host: str, port: int) -> Refusal:
    if error.errno == errno.EADDRINUSE:
        return PortInUse(port)
    return Refusal(f"Cannot listen on {host}:{port}: {error.strerror}. Check --host and --port.")


def _tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise Refusal("--key needs --cert.")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        raise Refusal(f"{certificate} and its key cannot be used: {error}. Give both in PEM form.") from error
    return context


async def _serve_until_stopped(
    folder: DataFolder, host: str, port: int, tls: ssl.SSLContext | None, on_start: Callable[[Computer], None]
) -> Sidecar:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Not the loop's own signal handlers, which Windows lacks.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))

    interpreter.tune()
    async with serving(folder, host, port, tls, stop.set) as (sidecar, computer):
        on_start(computer)
        if sys.stdin and sys.stdin.isatty():
            print("Press Enter for a fresh code, or Ctrl-C to stop.")
            on_enter = partial(loop.call_soon_threadsafe, sidecar.real.show_fresh_code)
            threading.Thread(target=_on_enter, args=(on_enter,), daemon=True).start()
        await stop.wait()
    return sidecar


def _on_enter(then: Callable[[], object]) -> None:
    # Unbuffered, since a thread that holds the lock of `sys.stdin` keeps Python from ending cleanly.
    with suppress(OSError, RuntimeError):
        while os.read(sys.stdin.fileno(), 256):
            then()
