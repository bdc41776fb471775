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
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from skillkeeper import __version__
from skillkeeper.cli import code
from skillkeeper.cli.options import add_data_dir, data_folder
from skillkeeper.core.errors import FolderInUse, Refusal, SkillkeeperError
from skillkeeper.ledger.folder import DataFolder
from skillkeeper.server.pairing import Pairings
from skillkeeper.server.sidecar import Sidecar

PORT = 30417


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="the address to listen on (default: %(default)s)"
    )
    parser.add_argument("--port", type=int, default=PORT, metavar="P", help="the port (default: %(default)s)")
    add_data_dir(parser)
    parser.add_argument("--cert", type=Path, metavar="FILE", help="a TLS certificate chain in PEM, to serve wss://")
    parser.add_argument("--key", type=Path, metavar="FILE", help="its private key, if that is a separate file")
    parser.add_argument("--or-code", action="store_true", help="if a sidecar already runs, print a fresh pairing code")


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.port <= 65535:
        raise Refusal("--port must be from 0 to 65535.")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    folder, tls = data_folder(args), _tls(args.cert, args.key)
    with ExitStack() as stack:
        try:
            stack.enter_context(folder.locked())
        except FolderInUse:
            if not args.or_code:
                raise
            print("Skillkeeper is already running.")
            code.run(args)
            if sys.stdin and sys.stdin.isatty():
                input("Press Enter to close this window.")
            return
        pairings = stack.enter_context(closing(Pairings(folder.root)))
        pairings.forget_practice()
        asyncio.run(_serve(folder, pairings, args.host, args.port, tls))
    print("Skillkeeper has stopped. Everything is saved.")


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


async def _serve(folder: DataFolder, pairings: Pairings, host: str, port: int, tls: ssl.SSLContext | None) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Not the loop's own signal handlers, which Windows lacks.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))

    def show_code() -> None:
        with suppress(SkillkeeperError, OSError):  # A full disk or a closed terminal must not fail a pairing.
            code.show_code(pairings)

    sidecar = Sidecar(folder, pairings, show_code)
    try:
        async with sidecar.listening(host, port, tls):
            address = f"{'s' if tls else ''}://{f'[{host}]' if ':' in host else host}:{sidecar.port}"
            print(f"Skillkeeper {__version__} is listening on ws{address}")
            print(f"Campaigns are kept in {folder.root}")
            print(f"Practice table: http{address}/practice/")
            show_code()
            if sys.stdin and sys.stdin.isatty():
                print("Press Enter for a fresh code, or Ctrl-C to stop.")
                threading.Thread(
                    target=_on_enter, args=(lambda: loop.call_soon_threadsafe(show_code),), daemon=True
                ).start()
            await stop.wait()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use. Stop the program that has it, or choose another with --port."
            ) from error
        raise Refusal(f"Cannot listen on {host}:{port}: {error.strerror}. Check --host and --port.") from error


def _on_enter(then: Callable[[], object]) -> None:
    # Unbuffered, since a thread that holds the lock of `sys.stdin` keeps Python from ending cleanly.
    with suppress(OSError, RuntimeError):
        while os.read(sys.stdin.fileno(), 256):
            then()
