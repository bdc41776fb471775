"""From a frame's bytes to a connection's method, and from its result or error back to bytes."""

import inspect
import logging
import sqlite3
from collections.abc import Callable

import msgpack
from pydantic import ValidationError

from skillkeeper import __version__
from skillkeeper.core import limits
from skillkeeper.core.errors import AccessDenied, Damaged, Refusal, SkillkeeperError, StorageError, WrongVersion
from skillkeeper.core.frozen import Frozen, first_fault
from skillkeeper.core.text import say
from skillkeeper.ledger.schema import explain
from skillkeeper.server.connection import Connection
from skillkeeper.server.connection_states import check_allowed
from skillkeeper.server.protocol import OPERATIONS, PROTOCOL

log = logging.getLogger(__name__)
GREETINGS = ("pair", "hello")


def pack(frame: dict[str, object]) -> bytes:
    packed: bytes = msgpack.packb(frame, default=vars, unicode_errors="replace")
    return packed


async def answer(connection: Connection, raw: bytes | str, on_storage_failure: Callable[[], None]) -> bytes:
    """Never raises: whatever is wrong with one frame, the next is read."""
    frame_id = None
    try:
        frame = _unpack(connection, raw)
        frame_id = frame["id"]
        op, request = _request(frame)
        check_allowed(connection.tab.state, op)
        result = getattr(connection, op)(request)
        return pack({"id": frame_id, "result": await result if inspect.iscoroutine(result) else result})
    except SkillkeeperError as error:
        failure = error
    except sqlite3.Error as error:
        failure = explain(error, connection.ledger_name)
    except Exception:
        log.exception("A request failed")
        failure = SkillkeeperError(say("error.internal"))
    if isinstance(failure, StorageError):
        on_storage_failure()
    if isinstance(failure, Damaged):
        connection.abandon_ledger()
    if failure.code in ("storage", "damaged", "version"):
        log.error("%s", failure)
    return pack({"id": frame_id, "error": {"code": failure.code, "text": failure.text}})


def _unpack(connection: Connection, raw: bytes | str) -> dict[str, object]:
    if connection.is_stranger and len(raw) > limits.UNPAIRED_FRAME_BYTES:
        raise AccessDenied(say("pairing.unknown"))
    if isinstance(raw, str):
        raise Refusal(say("error.frame", cause="text"))
    try:
        frame = msgpack.unpackb(raw, unicode_errors="replace")
    except ValueError as error:
        raise Refusal(say("error.frame", cause=str(error) or type(error).__name__)) from None
    if not isinstance(frame, dict) or type(frame.get("id")) is not int:
        raise Refusal(say("error.frame", cause="id"))
    return frame


def _request(frame: dict[str, object]) -> tuple[str, Frozen]:
    op = frame.get("op")
    if not isinstance(op, str) or op not in OPERATIONS:
        raise Refusal(say("error.frame", cause="op"))
    # Before anything else is read, since another version's frames may have any shape.
    if op in GREETINGS and (frame.get("protocol"), frame.get("version")) != (PROTOCOL, __version__):
        theirs = "".join(filter(str.isprintable, str(frame.get("version"))[:20]))
        raise WrongVersion(say("error.version", module=theirs, sidecar=__version__))
    try:
        return op, OPERATIONS[op][0].model_validate(frame)
    except ValidationError as error:
        raise Refusal(say("error.frame", cause=first_fault(error))) from None
