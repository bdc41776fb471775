"""The base of every stored or validated model."""

from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict, ValidationError


class Frozen(BaseModel):
    # Validators are built on first use, so that starting up pays for none of them.
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


def unbuilt(base: type[BaseModel] = Frozen) -> Iterator[type[BaseModel]]:
    """The models whose validators have yet to be built."""
    for model in base.__subclasses__():
        if not model.__pydantic_complete__:
            yield model
        yield from unbuilt(model)


def first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
