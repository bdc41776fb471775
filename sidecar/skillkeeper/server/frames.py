"""From a frame's bytes to a session's method, and from its result or error back to bytes."""

import inspect
import logging
import sqlite3
from typing import Any

import msgpack
from pydantic import ValidationError

from skillkeeper import __version__, limits
from skillkeeper.errors import AccessDenied, Damaged, Refusal, SkillkeeperError, WrongVersion
from skillkeeper.frozen import first_fault
from skillkeeper.ledger.schema import explain
from skillkeeper.server.protocol import OPERATIONS, PROTOCOL
from skillkeeper.server.session import Session
from skillkeeper.text import say

log = logging.getLogger(__name__)
GREETINGS = ("pair", "hello")


def pack(frame: dict[str, Any]) -> bytes:
    packed: bytes = msgpack.packb(frame, default=vars, unicode_errors="replace")
    return packed


async def answer(session: Session, raw: bytes | str) -> bytes:
    """Never raises: whatever is wrong with one frame, the next is read."""
    frame_id = None
    try:
        frame = _unpack(session, raw)
        frame_id = frame["id"]
        request = _request(frame)
        result = getattr(session, frame["op"])(request)
        return pack({"id": frame_id, "result": await result if inspect.iscoroutine(result) else result})
    except SkillkeeperError as error:
        failure = error
    except sqlite3.Error as error:
        failure = explain(error, session.ledger_name)
    except Exception:
        log.exception("A request failed")
        failure = SkillkeeperError(say("error.internal"))
    if isinstance(failure, Damaged):
        session.abandon_ledger()
    if failure.code in ("storage", "damaged", "version"):
        log.error("%s", failure)
    return pack({"id": frame_id, "error": {"code": failure.code, "text": failure.text}})


def _unpack(session: Session, raw: bytes | str) -> dict[str, Any]:
    if session.browser is None and len(raw) > limits.UNPAIRED_FRAME_BYTES:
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


def _request(frame: dict[str, Any]) -> Any:
    op = frame.get("op")
    if not isinstance(op, str) or op not in OPERATIONS:
        raise Refusal(say("error.frame", cause="op"))
    # Before anything else is read, since another version's frames may have any shape.
    if op in GREETINGS and (frame.get("protocol"), frame.get("version")) != (PROTOCOL, __version__):
        theirs = "".join(filter(str.isprintable, str(frame.get("version"))[:20]))
        raise WrongVersion(say("error.version", module=theirs, sidecar=__version__))
    try:
        return OPERATIONS[op][0].model_validate(frame)
    except ValidationError as error:
        raise Refusal(say("error.frame", cause=first_fault(error))) from None
