"""Reading a page as a person would. Blocks may be as the sidecar makes them, or as they come over the wire."""

import msgpack

from skillkeeper.core.english import catalogue, english
from skillkeeper.core.text import Phrase
from skillkeeper.server.encoding import encode
from skillkeeper.ui.packing import LIST

SHOWN = (
    "title",
    "axis",
    "label",
    "text",
    "caption",
    "aside",
    "columns",
    "rows",
    "blocks",
    "controls",
    "points",
    "footer",
)


def as_sent(value):
    """As the module has it for drawing, with nothing left packed."""
    return msgpack.unpackb(encode({"value": value}), list_hook=_with_none_packed)["value"]


def _with_none_packed(items):
    return [
        part for item in items for part in (_unpack(item["values"], item["shapes"]) if _is_packed(item) else [item])
    ]


def _is_packed(item):
    return isinstance(item, dict) and item.get("kind") == "packed"


def _unpack(value, shapes):
    if not isinstance(value, list):
        return value
    shape, parts = value[0], (_unpack(part, shapes) for part in value[1:])
    if shape == LIST:
        return list(parts)
    return {name: next(parts) if held is None else held for name, held in shapes[shape].items()}


def words(shown):
    """All the text in some blocks, in English. A phrase that the language file lacks fails the test."""
    return " ".join(filter(None, (_text(part) for part in _walk(as_sent(shown), _visible_parts))))


def blocks(tree, kind):
    return [part for part in _walk(as_sent(tree), _all_parts) if isinstance(part, dict) and part.get("kind") == kind]


def _walk(tree, parts_of):
    yield tree
    for part in tree if isinstance(tree, list) else parts_of(tree) if isinstance(tree, dict) else ():
        yield from _walk(part, parts_of)


def _all_parts(block):
    return [part for name, part in block.items() if name != "command"]


def _visible_parts(block):
    for _, label in block.get("options", ()):
        _text(label)  # Not shown until the list is opened, but it must have its phrase.
    if block.get("kind") == "grid" and not block["rows"]:
        return [block["empty"]]
    if block.get("kind") == "character":
        return [block["name"], block["aside"], block["blocks"]]
    if block.get("kind") == "throws":
        return [f"{face}{'▲' * (place in block['gains'])}" for place, face in enumerate(block["faces"])]
    if block.get("kind") == "die":
        return [block["face"]]
    if block.get("kind") == "before-after":
        return [block["label"], block["before"], "→" if block["before"] else "", block["after"], block["remark"]]
    if block.get("kind") == "figure":
        return [block["text"], block["label"]]
    return [block.get(name) for name in (*SHOWN, "hint", "error")]


def _text(part):
    if isinstance(part, dict):
        return english(_phrase(part)) if "key" in part else ""
    return "" if part is None or isinstance(part, list) else str(part)


def _phrase(value):
    if isinstance(value, list):
        return [_phrase(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    assert value["key"] in catalogue(), f"{value['key']} is not in the language file"
    return Phrase(value["key"], {name: _phrase(argument) for name, argument in value["args"].items()})


class Page:
    def __init__(self, view):
        self.view = as_sent(view)

    @property
    def text(self):
        return words(self.view)

    @property
    def problem(self):
        return words(self.view.get("problem"))

    @property
    def buttons(self):
        return {button["name"]: button for button in blocks(self.view, "button")}

    @property
    def fields(self):
        return {field["name"]: field for field in blocks(self.view, "field")}

    def link(self, label):
        return next(link for link in blocks(self.view, "link") if words(link["label"]) == label)

    def button(self, wanted):
        """The button that has this name or label, or whose name starts with it and a slash."""
        for name, button in self.buttons.items():
            if wanted in (name, words(button["label"])) or name.startswith(f"{wanted}/"):
                return button
        raise AssertionError(f"No button {wanted} among {list(self.buttons)}")

    def command(self, wanted, file=None):
        """What pressing a button sends. As in the module, a field that was refused blocks those that read fields."""
        button = self.button(wanted)
        if button["reads_fields"] and self.problem:
            raise Refused({"code": "refused", "text": self.view["problem"]})
        assert button["command"], f"{wanted} is disabled: {words(self.view.get('footer'))}"
        return button["command"] | ({"file": file} if file else {})


class Refused(Exception):
    def __init__(self, error):
        super().__init__(words(error["text"]))
        self.code = error["code"]
