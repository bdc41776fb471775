"""The base of every stored or validated model, and the typed way to change one."""

import dataclasses
from hashlib import blake2b
from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError

__all__ = ["Frozen", "JsonObject", "digest", "first_fault", "replace"]

JsonObject = dict[str, JsonValue]


class Frozen(BaseModel):
    # Validators are built on first use, so that starting up pays for none of them.
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    def to_json_object(self) -> JsonObject:
        return self.model_dump(mode="json")


if TYPE_CHECKING:
    # mypy checks the names and types of this function's arguments against the model, as it does for a dataclass.
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """A copy of a model or dataclass with some fields changed. Unlike `model_copy`, it validates the result."""
        if not isinstance(original, BaseModel):
            return dataclasses.replace(original, **changes)
        model = type(original)
        return model(**{name: getattr(original, name) for name in model.model_fields} | changes)


def digest(*parts: object) -> str:
    """A short text that changes whenever the parts do. Commands use it to say what their sender was shown."""
    return blake2b(repr(parts).encode(errors="replace"), digest_size=12).hexdigest()


def first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
