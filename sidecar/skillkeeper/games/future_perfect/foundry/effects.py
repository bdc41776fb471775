"""Active effects, in the layouts of both generations of Foundry."""

from skillkeeper.core.documents import Document, children, dig


def effect_changes(effect: Document) -> tuple[str, list[Document]]:
    """An effect's changes, and the path that they are at: Foundry 14 moved them under `system`."""
    path = "system.changes" if isinstance(dig(effect, "system.changes"), list) else "changes"
    return path, children(effect, path)
