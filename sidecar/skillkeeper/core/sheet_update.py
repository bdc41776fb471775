"""A change to one entry of a sheet, in a form that can be applied, checked and reversed at any later time."""

from typing import Literal

from skillkeeper.core.documents import Document
from skillkeeper.core.frozen import Frozen, replace
from skillkeeper.core.text import Text


class SheetUpdate(Frozen):
    """`before` and `after` map dotted paths, relative to the entry, to stored values; None stands for no value.

    With no `before`, `after` is the whole data of an item to create, under the `_id` that it holds. With no `after`,
    `before` is the whole data of an item to delete.
    """

    # Names the entry in the adapter's own terms. Never a position: `Adapter.locator` finds it afresh each time.
    entry: tuple[str, ...]
    label: Text
    before: Document | None
    after: Document | None
    # For sheets that an import can overwrite. "always" asks the GM about any later difference; "restored" asks only
    # when the old value has come back.
    watch: Literal["never", "restored", "always"] = "never"

    def reversed(self) -> "SheetUpdate":
        return replace(self, before=self.after, after=self.before)
