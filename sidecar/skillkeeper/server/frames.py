"""From a frame's bytes to a connection's method, and from its result or error back to bytes."""

import logging
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Protocol

import msgpack
from pydantic import ValidationError

from skillkeeper import __version__
from skillkeeper.campaign.pending_writes import PendingWrites
from skillkeeper.core import limits
from skillkeeper.core.english import english
from skillkeeper.core.errors import AccessDenied, Refusal, SkillkeeperError, StorageError, WrongVersion
from skillkeeper.core.frozen import Frozen, first_fault
from skillkeeper.core.text import say
from skillkeeper.server.connection_states import GREETINGS
from skillkeeper.server.encoding import encode, encode_in_fragments
from skillkeeper.server.protocol import PROTOCOL, CommandResult

log = logging.getLogger(__name__)


class Endpoint(Protocol):
    """What answers one socket: a Foundry tab's or a home page's."""

    @property
    def operations(self) -> Mapping[str, tuple[type[Frozen], object]]: ...

    @property
    def is_stranger(self) -> bool: ...

    async def perform(self, op: str, request: Frozen) -> object: ...


async def answer(
    endpoint: Endpoint, raw: bytes | str, on_storage_failure: Callable[[], None]
) -> bytes | AsyncIterator[bytes]:
    """Never raises: whatever is wrong with one frame, the next is read."""
    frame_id = None
    try:
        frame = _decode(endpoint, raw)
        frame_id = frame["id"]
        op, request = _request(endpoint, frame)
        result = await endpoint.perform(op, request)
        frame = {"id": frame_id, "result": result}
        return encode_in_fragments(frame) if _may_be_large(result) else encode(frame)
    except SkillkeeperError as error:
        failure = error
    except Exception:
        log.exception("A request failed")
        failure = SkillkeeperError(say("error.internal"))
    if isinstance(failure, StorageError):
        on_storage_failure()
    if failure.code in ("storage", "damaged", "version"):
        log.error("%s", failure)
    return encode({"id": frame_id, "error": {"code": failure.code, "text": failure.text}})


def _may_be_large(result: object) -> bool:
    return bool(
        (isinstance(result, CommandResult) and result.download) or (isinstance(result, PendingWrites) and result.copies)
    )


def _decode(endpoint: Endpoint, raw: bytes | str) -> dict[str, object]:
    if endpoint.is_stranger and len(raw) > limits.UNPAIRED_FRAME_BYTES:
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


def _request(endpoint: Endpoint, frame: dict[str, object]) -> tuple[str, Frozen]:
    op = frame.get("op")
    if not isinstance(op, str) or op not in endpoint.operations:
        raise Refusal(say("error.frame", cause="op"))
    # Before anything else is read, since another protocol's frames may have any shape.
    if op in GREETINGS and frame.get("protocol") != PROTOCOL:
        raise _wrong_protocol(frame)
    try:
        return op, endpoint.operations[op][0].model_validate(frame)
    except ValidationError as error:
        raise Refusal(say("error.frame", cause=first_fault(error))) from None


def _wrong_protocol(frame: dict[str, object]) -> WrongVersion:
    protocol, module = frame.get("protocol"), "".join(filter(str.isprintable, str(frame.get("version"))[:20]))
    if isinstance(protocol, int) and protocol > PROTOCOL:
        return WrongVersion(say("error.version", module=module))
    # As finished text, since an older module's language file may lack the entry.
    return WrongVersion(english(say("error.oldModule", module=module, app=__version__)))
