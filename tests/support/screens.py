"""Reading a page as a person would."""

from skillkeeper.english import catalogue, english
from skillkeeper.text import Phrase


def _phrase(value):
    if isinstance(value, list):
        return [_phrase(each) for each in value]
    if not isinstance(value, dict):
        return value
    assert value["key"] in catalogue(), f"{value['key']} is not in the language file"
    return Phrase(value["key"], {name: _phrase(each) for name, each in value["args"].items()})


def words(block):
    """All the text in a block, in English. A phrase that the language file lacks fails the test."""
    if isinstance(block, list):
        return " ".join(filter(None, map(words, block)))
    if not isinstance(block, dict):
        return "" if block is None else str(block)
    if "key" in block:
        return english(_phrase(block))
    shown = ("title", "label", "text", "caption", "aside", "columns", "rows", "blocks", "controls", "points", "footer")
    parts = [block.get(name) for name in (*shown, "hint", "error")]
    if block.get("kind") == "grid" and not block["rows"]:
        parts = [block["empty"]]
    words([label for _, label in block.get("options", [])])
    return words(parts)


def blocks(tree, kind):
    if isinstance(tree, dict) and tree.get("kind") == kind:
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from blocks(child, kind)


class Page:
    def __init__(self, view):
        self.view = view

    @property
    def text(self):
        return words(self.view)

    @property
    def buttons(self):
        return {button["name"]: button for button in blocks(self.view, "button")}

    @property
    def fields(self):
        return {field["name"]: field for field in blocks(self.view, "field")}

    def link(self, label):
        return next(link for link in blocks(self.view, "link") if words(link["label"]) == label)

    def button(self, wanted):
        """The name of the button that has this name or label, or whose name starts with it and a slash."""
        for name, button in self.buttons.items():
            if wanted in (name, words(button["label"])) or name.startswith(f"{wanted}/"):
                assert not button["disabled"], f"{wanted} is disabled: {words(self.view['footer'])}"
                return name
        raise AssertionError(f"No button {wanted} among {list(self.buttons)}")
