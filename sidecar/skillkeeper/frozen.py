"""The base of every stored or validated model."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # Validators are built on first use, so that starting up pays for none of them.
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)
