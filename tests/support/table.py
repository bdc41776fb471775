"""A scripted Foundry world with a GM's tab, speaking the protocol to a real sidecar as the module does.

table.start("gurps", "gurps", [actor, ...])     # stored actor data; `table.actors[id]` is the live copy
message_id = table.roll(message)                # also blind=, at=, owned=, attended=; table.edit(id, message)
table.page("character", character=uuid(actor), player=True).text
table.press("rules", "save", {"some_setting": True})
table.step("downtime", {"days": 90})            # previews, commits and applies; also character=, player=
table.ask("buy", values, character=...); table.approve(); table.undo(); table.rule(message_id, "tag/unique")
table.cards, table.players_copy(actor), table.balance(actor), table.sync()
backup = table.back_up_world(); table.restore_world(backup)
"""

import base64
import json
import time
from copy import deepcopy

from skillkeeper.core.documents import dig, new_id
from skillkeeper.pages.players_copy import as_flag
from tests.support.documents import apply_patch, apply_write, rolls_in, trim_actor, uuid
from tests.support.pages import Page, blocks
from tests.support.wire import ORIGIN, Wire

GM = {"name": "Gamemaster", "gm": True}
BATCH, ROLLS_TO_A_RECEIPT = 500, 10
WORLD_PARTS = ("actors", "messages", "cards", "copies", "stored_pages", "world_state", "world_time")


class Table:
    def __init__(self, sidecar, world="test-world", origin=ORIGIN):
        self.sidecar = sidecar
        self.world = world
        self.origin = origin
        self.status = None
        self.system = ""
        self.actors = {}
        self.messages = {}
        self.cards = {}
        self.copies = {}  # By actor UUID, the player's copy with its patches.
        self.written = {}  # Likewise, the version and the text that this connection last wrote.
        self.stored_pages = {}  # Likewise, the pages that need no GM.
        self.world_state = {}
        self.token = None
        self.rolls_sent = 0
        self.wire = None
        self.now = int(time.time() * 1000)
        self.clock_error = 0  # How far the GM's tab is ahead of the Foundry server, in milliseconds.
        self.world_time = 0
        self.writes = []  # Every write that was made to a sheet.
        self.drop_writes = 0  # How many of the next writes to a sheet Foundry takes without making them.
        self.drop_copies = 0  # Likewise for players' copies.

    def start(self, rule_set, system, actors):
        self.system = system
        self.actors = {actor["_id"]: actor for actor in actors}
        self.pair()
        self.press("party", "start", {"rule-set": rule_set})
        return self

    def dial(self):
        return Wire(self.sidecar.address, self.origin)

    def pair(self):
        self.close()
        self.wire = self.dial()
        paired = self.wire.call(
            "pair", code=self.sidecar.code(), campaign=self.world_state.get("campaign"), label="Gamemaster"
        )
        self.token, self.world_state["campaign"] = paired["token"], paired["campaign"]
        return self.connect()

    def hello(self, wire):
        world = {"id": self.world, "title": "Test world", "system": self.system}
        world |= {"rule_set": self.world_state.get("ruleSet"), "last_step": self.world_state.get("lastStep")}
        world["last_roll"] = self.world_state.get("lastRoll")
        return wire.call("hello", campaign=self.world_state["campaign"], token=self.token, world=world)

    def connect(self):
        self.close()
        self.wire = self.dial()
        self.written = {}
        welcome = self.hello(self.wire)
        self.status = welcome["status"]
        if self.status == "open":
            self.filter = welcome["state"]["filter"]
            self.send_actors()
            self.catch_up()
            if welcome["lease"]:
                self.write_pending()
        return self.status

    def close(self):
        if self.wire:
            self.wire.close()
            self.wire = None

    def back_up_world(self):
        return deepcopy({part: getattr(self, part) for part in WORLD_PARTS})

    def restore_world(self, backup):
        """Returns the status. An actor that is in both stays the same object, so a test's references hold."""
        live = self.actors
        vars(self).update(deepcopy(backup))
        for actor_id in live.keys() & self.actors.keys():
            live[actor_id].clear()
            live[actor_id].update(self.actors[actor_id])
            self.actors[actor_id] = live[actor_id]
        return self.connect()

    def envelope(self, actor):
        copy_of = dig(actor, "_stats.duplicateSource")
        return {"uuid": uuid(actor), "name": actor["name"], "copy_of": copy_of, "data": trim_actor(actor, self.filter)}

    def send_actors(self):
        actors = list(self.actors.values())
        self.wire.call("actors", actors=list(map(self.envelope, actors)), present=list(map(uuid, actors)))

    def sync(self):
        """Tells the sidecar of changes made to `actors`, and does what it asks."""
        self.send_actors()
        self.write_pending()

    def catch_up(self):
        log = list(self.messages.values())
        for start in range(0, len(log), BATCH):
            offered = [[roll["id"], roll["revision"], roll["rolled_at"]] for roll in log[start : start + BATCH]]
            if wanted := self.wire.call("missing_messages", messages=offered):
                self.wire.call("record", messages=[self.messages[roll_id] for roll_id in wanted])

    def post(self, data, *, blind=False, at=None, **fields):
        """Puts a message in the chat log without telling the sidecar."""
        self.now += 1000
        [(suffix, actor_id, secret, trimmed)] = rolls_in(data, self.filter)
        message = {
            "id": new_id() + suffix,
            "revision": self.now,
            "rolled_at": at or self.now,
            "actor": f"Actor.{actor_id}",
            "by": "Player",
            "world_time": self.world_time,
            "secret": secret or blind,
            "data": trimmed,
        } | fields
        self.messages[message["id"]] = message
        return message

    def roll(self, data, **options):
        message = self.post(data, **options)
        self.record(message, live=message["rolled_at"] == self.now)
        return message["id"]

    def send_roll(self, message, *, live=True):
        """Returns its effects, or None where the module would ask for more."""
        self.rolls_sent += 1
        last_roll = None if self.rolls_sent % ROLLS_TO_A_RECEIPT else self.world_state.get("lastRoll")
        return self.wire.call("record", messages=[message], live=live, last_roll=last_roll)["effects"]

    def record(self, message, *, live=True):
        """As `send_roll`, and writes what comes with the answer."""
        effects = self.send_roll(message, live=live)
        if effects and not all(self._write_copy(*copy) for copy in effects["copies"].items()):
            return None
        if effects and effects["last_roll"] is not None:
            self.world_state = self.world_state | {"lastRoll": effects["last_roll"]}
        return effects

    def edit(self, message_id, data, **options):
        return self.roll(data, id=message_id, at=self.messages[message_id]["rolled_at"], **options)

    def sender(self, player=False):
        """`player` is True for one who owns every character, or a list of the UUIDs that they own."""
        owns = list(map(uuid, self.actors.values())) if player is True else player
        user = GM if player is False else {"name": "Player", "gm": False, "owns": owns}
        sender = {"user": user, "clock": {"now": self.now + self.clock_error, "world_time": self.world_time}}
        return sender if self.status == "open" else sender | {"copies": self.copies_in_the_world()}

    def copies_in_the_world(self):
        actors = [actor for actor in self.actors.values() if uuid(actor) in self.copies]
        self.filter = self.world_state.get("filter")
        return self.world_state | {
            "summaries": {uuid(actor): self.copies[uuid(actor)] for actor in actors},
            "actors": list(map(self.envelope, actors)) if self.filter else [],
        }

    def page(self, page, values=None, *, player=False, **params):
        return Page(self.wire.call("page", page=page, params=params, values=values or {}, **self.sender(player)))

    def forecast(self, values=None, **params):
        """Asks until it is finished, as the module does."""
        while (page := self.page("forecast", values, **params)).view["unfinished"]:
            pass
        return page

    def send(self, command, *, player=False, apply=True):
        """Takes a command, or its data. With `apply` off, nothing is written to the world afterwards."""
        data = command if isinstance(command, dict) else command.as_data()
        reply = self.wire.call("command", command=data, **self.sender(player))
        if reply["paired"]:
            self.token, self.world_state["campaign"] = reply["paired"]["token"], reply["paired"]["campaign"]
        if reply["restart"]:
            self.connect()
        elif apply:
            self.write_pending()
        if reply["download"]:
            reply["content"] = base64.b64decode(reply["download"]["base64"])
        return reply

    def press(self, page, button, values=None, *, file=None, player=False, apply=True, **params):
        """Draws the page, and presses the button with that name, label or first part of a name."""
        command = self.page(page, values, player=player, **params).command(button, file)
        return self.send(command, player=player, apply=apply)

    def step(self, kind, values=None, **params):
        """Returns the step's chat card."""
        self.press("step", "commit", values, kind=kind, **params)
        return list(self.cards.values())[-1] if self.cards else None

    def ask(self, kind, values=None, **params):
        return self.press("step", "ask", values, kind=kind, player=True, **params)

    def approve(self, values=None, button="commit"):
        return self.press("step", button, values, **self.page("party").link("Review")["params"])

    def draft(self, kind, fields, **params):
        """Types into a step's page, and leaves it."""
        return self.send(self.page("step", kind=kind, **params).view["draft"]["save"] | {"fields": fields})

    def stored_page(self, actor, page, **params):
        """From the actor's flags. As in the module, its button's command gets the page's parameters."""
        self.write_pending()
        stored = json.loads(self.stored_pages[uuid(actor)])["pages"]
        found = next(one for one in stored if (one["page"], one["params"].get("kind")) == (page, params.get("kind")))
        if found["ask"]:
            found["ask"]["command"]["params"] = found["params"] | params
        return Page(found | {"footer": [found["ask"]]})

    def waiting(self):
        return self.wire.call("waiting_for_gm")

    def undo_for(self, character):
        return self.press("undo-part", "undo", character=character)

    def undo(self):
        return self.press("undo", "undo")

    def rule(self, message_id, button):
        return self.send(self.verdict(message_id).command(button))

    def verdict(self, message_id):
        verdict = self.wire.call("roll_verdicts", messages=[message_id], with_controls=[message_id]).get(message_id)
        if verdict is None:
            return Page({"blocks": []})
        _, text, skill, _ = verdict["line"]
        return Page({"blocks": [skill, text, *verdict["waiting"], *verdict["controls"]]})

    def players_copy(self, actor):
        self.write_pending()
        return json.loads(self.copies[uuid(actor)])

    def balance(self, actor):
        return self.players_copy(actor)["carried"]["balance"]

    def use_rows(self):
        """The rows of the party page's list of uses, as text, newest first."""
        return [Page({"blocks": row}).text for row in blocks(self.page("party").view, "grid")[-1]["rows"]]

    def write_pending(self):
        """In the order of the module's `writePending`."""
        written = []
        while True:
            last_roll = self.world_state.get("lastRoll")
            pending = self.wire.call(
                "pending_writes", held=self.held(), last_roll=last_roll, server_time=self.now if written else None
            )
            self.world_state = pending["state"]
            for actor_uuid, ticket in pending["sheets"].items():
                self.sync_sheet(self.actors[actor_uuid.removeprefix("Actor.")], ticket)
            for step in pending["steps"]:
                self._post_step(step)
            written = [actor for actor, copy in pending["copies"].items() if self._write_copy(actor, copy)]
            if not (pending["sheets"] or pending["steps"] or written or last_roll != self.world_state["lastRoll"]):
                return

    def held(self):
        return {actor: version for actor, (version, text) in self.written.items() if self.copies.get(actor) == text}

    def sync_sheet(self, actor, ticket, read_back=False):
        answer = self.wire.call("sync_sheet", actor=self.envelope(actor), ticket=ticket, read_back=read_back)
        for write in answer["writes"]:
            self.write(actor, write)
        if answer["writes"]:
            self.sync_sheet(actor, answer["ticket"], read_back=True)

    def write(self, actor, write):
        if self.drop_writes:
            self.drop_writes -= 1
            return
        self.writes.append((actor["_id"], write))
        apply_write(actor, write)

    def _post_step(self, step):
        if step["clock"]:
            start, end = step["clock"]
            if self.world_time == start or start < self.world_time < end:
                self.world_time = end
        self.cards.setdefault(step["id"], Page({"title": step["title"], "blocks": step["card"]}))
        self.wire.call("step_posted", seq=step["seq"])

    def _write_copy(self, actor_uuid, copy):
        if self.drop_copies:
            self.drop_copies -= 1
            return False
        if "text" in copy:
            self.copies[actor_uuid], self.stored_pages[actor_uuid] = copy["text"], copy["pages"]
        elif self.held().get(actor_uuid) == copy["follows"]:
            patched = apply_patch(json.loads(self.copies[actor_uuid]), json.loads(copy["patch"]))
            self.copies[actor_uuid] = as_flag(patched)
        else:
            return False
        self.written[actor_uuid] = copy["version"], self.copies[actor_uuid]
        return True
