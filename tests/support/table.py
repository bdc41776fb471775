"""A scripted Foundry world with a GM's tab, speaking the protocol to a real sidecar as the module does.

table.start("gurps", "gurps", [actor, ...])     # stored actor data; `table.actors[id]` is the live copy
message_id = table.roll(message)                # also blind=, at=, owned=, attended=; table.edit(id, message)
table.page("character", character=uuid(actor), player=True).text
table.press("rules", "save", {"some_setting": True})
table.step("downtime", {"days": 90})            # previews, commits and applies; also character=, player=
table.ask("buy", values, character=...); table.approve(); table.undo(); table.rule(message_id, "tag/unique")
table.cards, table.summary(actor), table.balance(actor), table.sync()
"""

import base64
import copy
import json
import time

from skillkeeper.systems.documents import dig, new_id
from tests.support.screens import Page, blocks
from tests.support.wire import Wire

GM = {"name": "Gamemaster", "gm": True}
BATCH = 500


def uuid(actor):
    return f"Actor.{actor['_id']}"


def upload(name, content):
    """The value for a button that takes a file: `table.press(page, "import", {"import": upload(...)})`."""
    return {"name": name, "base64": base64.b64encode(content).decode()}


def put(document, path, value):
    *parents, last = path.split(".")
    for key in parents:
        if not isinstance(document.get(key), dict):
            document[key] = {}
        document = document[key]
    if isinstance(value, dict) and isinstance(document.get(last), dict):
        for key, inner in value.items():
            put(document[last], key, inner)
    else:
        document[last] = copy.deepcopy(value)


def without_nulls(value):
    """Foundry stores a cleared field as null, which reads as absent."""
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [without_nulls(inner) for inner in value] if isinstance(value, list) else value


def pick(source, paths):
    if "" in paths:
        return copy.deepcopy(source)
    picked = {}
    for path in paths:
        if (value := dig(source, path)) is not None:
            put(picked, path, value)
    return picked


class Table:
    def __init__(self, sidecar, world="test-world"):
        self.sidecar = sidecar
        self.world = world
        self.system = ""
        self.actors = {}
        self.messages = {}
        self.cards = {}
        self.summaries = {}
        self.stamp = {}
        self.token = None
        self.wire = None
        self.now = int(time.time() * 1000)
        self.world_time = 0
        self.writes = []  # Every write that was made to a sheet.
        self.drop_writes = 0

    def start(self, rule_set, system, actors):
        self.system = system
        self.actors = {actor["_id"]: actor for actor in actors}
        self.pair()
        self.press("party", "start", {"rule-set": rule_set})
        return self

    def dial(self):
        return Wire(self.sidecar.address)

    def pair(self):
        self.close()
        self.wire = self.dial()
        paired = self.wire.call(
            "pair", code=self.sidecar.code(), campaign=self.stamp.get("campaign"), label="Gamemaster"
        )
        self.token, self.stamp["campaign"] = paired["token"], paired["campaign"]
        return self.connect()

    def hello(self, wire):
        world = {"id": self.world, "title": "Test world", "system": self.system}
        world |= {"rule_set": self.stamp.get("ruleSet"), "last_step": self.stamp.get("lastStep")}
        return wire.call("hello", campaign=self.stamp["campaign"], token=self.token, world=world)

    def connect(self):
        self.close()
        self.wire = self.dial()
        welcome = self.hello(self.wire)
        self.status = welcome["status"]
        if self.status == "open":
            self.filter = welcome["stamp"]["filter"]
            self.send_actors()
            self.catch_up()
            if welcome["lease"]:
                self.work()
        return self.status

    def close(self):
        if self.wire:
            self.wire.close()
            self.wire = None

    def envelope(self, actor):
        data = pick(actor, ["_id", "name", "type", *self.filter["actor_paths"]])
        kinds = self.filter["item_paths"]
        data["items"] = [
            pick(item, ["_id", "name", "type", *paths])
            for item in actor.get("items", [])
            if (paths := kinds.get(item.get("type"), kinds.get("*"))) is not None
        ]
        return {
            "uuid": uuid(actor),
            "name": actor["name"],
            "copy_of": dig(actor, "_stats.duplicateSource"),
            "data": data,
        }

    def send_actors(self):
        actors = list(self.actors.values())
        self.wire.call("actors", actors=list(map(self.envelope, actors)), present=list(map(uuid, actors)))

    def sync(self):
        """Tells the sidecar of changes made to `actors`, and does what it asks."""
        self.send_actors()
        self.work()

    def catch_up(self):
        log = list(self.messages.values())
        for start in range(0, len(log), BATCH):
            offered = [[each["id"], each["revision"], each["rolled_at"]] for each in log[start : start + BATCH]]
            if wanted := self.wire.call("offer", messages=offered):
                self.wire.call("record", messages=[self.messages[each] for each in wanted])

    def post(self, data, *, blind=False, at=None, **fields):
        """Puts a message in the chat log without telling the sidecar."""
        self.now += 1000
        speaker = next(filter(None, (dig(data, path) for path in self.filter["speaker_paths"])))
        message = {
            "id": new_id(),
            "revision": self.now,
            "rolled_at": at or self.now,
            "actor": f"Actor.{speaker}",
            "by": "Player",
            "secret": bool(blind or data.get("blind") or data.get("whisper")),
            "data": pick(data, self.filter["message_paths"]),
        } | fields
        self.messages[message["id"]] = message
        return message

    def roll(self, data, **options):
        message = self.post(data, **options)
        self.wire.call("record", messages=[message])
        return message["id"]

    def edit(self, message_id, data):
        return self.roll(data, id=message_id, at=self.messages[message_id]["rolled_at"])

    def request(self, page, values=None, press=None, *, player=False, **params):
        """`player` is True for one who owns every character, or a list of the UUIDs that they own."""
        owns = list(map(uuid, self.actors.values())) if player is True else player
        user = GM if player is False else {"name": "Player", "gm": False, "owns": owns}
        moment = {"now": self.now, "world_time": self.world_time}
        return {"page": page, "params": params, "values": values or {}, "press": press, "user": user, "moment": moment}

    def page(self, page, values=None, **params):
        return Page(self.wire.call("page", **self.request(page, values, **params))["view"])

    def press(self, page, button, values=None, *, apply=True, **params):
        """Draws the page, and presses the button with that name, label or first part of a name."""
        name = self.page(page, values, **params).button(button)
        screen = self.wire.call("page", **self.request(page, values, name, **params))
        if screen["paired"]:
            self.token, self.stamp["campaign"] = screen["paired"]["token"], screen["paired"]["campaign"]
        if screen["restart"]:
            self.connect()
        elif apply:
            self.work()
        if screen["download"]:
            screen["content"] = base64.b64decode(screen["download"]["base64"])
        return screen

    def step(self, kind, values=None, **params):
        """Returns the step's chat card."""
        self.press("step", "commit", values, kind=kind, **params)
        return list(self.cards.values())[-1] if self.cards else None

    def ask(self, kind, values=None, **params):
        return self.press("step", "ask", values, kind=kind, player=True, **params)

    def approve(self, values=None, button="commit"):
        return self.press("step", button, values, **self.page("party").link("Review")["params"])

    def undo(self):
        return self.press("undo", "undo")

    def rule(self, message_id, button):
        return self.press("card", button, message=message_id)

    def strip(self, message_id):
        strips = self.wire.call("strips", messages=[message_id], user=GM, moment={"now": self.now})
        return Page({"blocks": strips[message_id]})

    def summary(self, actor):
        self.work()
        return json.loads(self.summaries[uuid(actor)])

    def balance(self, actor):
        return self.summary(actor)["carried"]["balance"]

    def use_rows(self):
        """The rows of the party page's list of uses, as text, newest first."""
        return [Page({"blocks": row}).text for row in list(blocks(self.page("party").view, "grid"))[-1]["rows"]]

    def work(self):
        while True:
            work = self.wire.call("work")
            self.stamp = work["stamp"]
            self.summaries |= work["summaries"]
            for actor_uuid, ticket in work["settle"].items():
                self.settle(self.actors[actor_uuid.removeprefix("Actor.")], ticket)
            for step in work["steps"]:
                self.cards.setdefault(step["id"], Page({"title": step["title"], "blocks": step["card"]}))
                if step["clock"] and self.world_time == step["clock"][0]:
                    self.world_time = step["clock"][1]
                self.wire.call("announced", seq=step["seq"])
            if not (work["settle"] or work["steps"]):
                return

    def settle(self, actor, ticket, read_back=False):
        answer = self.wire.call("settle", actor=self.envelope(actor), ticket=ticket, read_back=read_back)
        for write in answer["writes"]:
            self.write(actor, write)
        if answer["writes"]:
            self.settle(actor, answer["ticket"], read_back=True)

    def write(self, actor, write):
        if self.drop_writes:
            self.drop_writes -= 1
            return
        self.writes.append((actor["_id"], write))
        if write["action"] == "create":
            actor.setdefault("items", []).append(copy.deepcopy(write["data"]))
        elif write["action"] == "delete":
            actor["items"] = [item for item in actor["items"] if item["_id"] != write["data"]["_id"]]
        else:
            document = actor
            for collection, child_id in write["embedded"]:
                document = next(child for child in document[collection] if child["_id"] == child_id)
            for path, value in write["data"].items():
                put(document, path, value)
