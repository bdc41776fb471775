"""Kills the sidecar, drops the socket, and repeats and reorders frames, at every stage of rolls and steps."""

import copy
import json
import random
import time
from collections import Counter

import msgpack
import pytest

from skillkeeper.core.documents import descendant, dig
from tests.support.documents import uuid, without_nulls
from tests.support.games import GAMES, start
from tests.support.pages import Refused
from tests.support.process import SidecarProcess
from tests.support.table import Table
from tests.support.wire import Wire

FAULTS = ("kill before", "kill during", "kill after", "drop during", "drop after", "repeat", "reorder")


class Interrupted(Exception):
    pass


class FaultyWire(Wire):
    def __init__(self, table):
        super().__init__(table.sidecar.address)
        self.table = table

    def call(self, op, **fields):
        table, frame = self.table, self.frame(op, **fields)
        fault = table.fault_at(op)
        if fault == "reorder":
            for old in table.chance.sample(table.sent, min(6, len(table.sent))):
                self.resend(old)
            table.send_actors()
        if fault == "kill before":
            self.interrupt(fault)
        self.socket.send(frame)
        if fault in ("kill during", "drop during"):
            time.sleep(table.chance.random() ** 3 * 0.01)
            self.interrupt(fault)
        result = self.receive()
        table.heard(op, fields, result)
        if op in ("record", "actors", "command", "sync_sheet", "step_posted"):
            table.sent.append(frame)
        if fault == "repeat":
            self.resend(frame)
        if fault in ("kill after", "drop after"):
            self.interrupt(fault)
        return result

    def resend(self, frame):
        self.socket.send(frame)
        try:
            self.receive()
        except Refused as refused:
            assert refused.code == "stale", (refused, msgpack.unpackb(frame)["op"])

    def interrupt(self, fault):
        if fault.startswith("kill"):
            self.table.sidecar.kill()
            self.table.sidecar.start()
        self.socket.close_socket()
        raise Interrupted


class FaultyTable(Table):
    def __init__(self, sidecar, seed):
        super().__init__(sidecar)
        self.chance = random.Random(seed)
        self.planned = None
        self.struck = Counter()
        self.sent, self.acknowledged, self.dice = [], set(), {}

    def dial(self):
        return FaultyWire(self)

    def fault_at(self, stage):
        if self.planned is None or self.planned[0] != stage:
            return None
        if self.planned[2]:
            self.planned[2] -= 1
            return None
        fault, self.planned = self.planned[1], None
        self.struck[stage, fault] += 1
        return fault

    def heard(self, op, fields, result):
        if op == "record":
            for message in fields["messages"]:
                # As if the chat were cleared: nothing can bring an acknowledged roll back.
                self.acknowledged.add(message["id"])
                self.messages.pop(message["id"], None)
        if op == "pending_writes":
            for step in result["steps"]:
                assert self.dice.setdefault(step["id"], step["dice"]) == step["dice"], "dice were rolled again"

    def write(self, actor, write):
        document = descendant(actor, write["embedded"])
        assert any(dig(document, path) != value for path, value in write["data"].items()), "an update landed twice"
        super().write(actor, write)

    def persist(self, action):
        """Does as a GM would: reconnects, and tries again."""
        try:
            return action()
        except Interrupted:
            self.persist(self.connect)
            return self.persist(action)

    def commit(self, page, button, values=None, **params):
        command = self.page(page, values, **params).command(button)

        def press():
            try:
                self.send(command, apply=False)
            except Refused as refused:
                # An undo that went through before its answer was lost finds its step gone.
                assert (page, refused.code) == ("undo", "stale")

        self.persist(press)
        self.persist(self.write_pending)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_lost_counted_twice_rolled_again_or_written_twice(game, tmp_path, request):
    rounds, seed = request.config.getoption("--fault-rounds"), request.config.getoption("--fault-seed")
    with SidecarProcess(tmp_path) as sidecar:
        table = FaultyTable(sidecar, f"{seed} {game.RULE_SET}")
        heroes, rng = start(table, game, seed=seed)
        sheets, rolled, steps, standing = copy.deepcopy(heroes), set(), 0, 0

        while table.struck.total() < rounds:
            stage = table.chance.choice(["record", "command", "pending_writes", "sync_sheet", "step_posted"])
            table.planned = [stage, table.chance.choice(FAULTS), table.chance.randrange(2) * (stage != "command")]
            for hero in heroes * 2:
                message = table.post(game.roll(rng, hero))
                rolled.add(message["id"])
                table.persist(lambda message=message: table.wire.call("record", messages=[message]))

            kind = table.chance.choice([game.STEP, game.STEP, "adjust", "undo" if standing else "adjust"])
            table.send_actors()
            if kind == "undo":
                table.commit("undo", "undo")
            elif kind == "adjust":
                values = game.adjustment(rng, heroes[0]) | {"note": "A correction"}
                table.commit("step", "commit", values, kind=kind, character=uuid(heroes[0]))
            else:
                table.commit("step", "commit", {"days": 200}, kind=kind)
            steps, standing = steps + 1, standing + (-1 if kind == "undo" else 1)
            table.planned = None
            table.sync()
            assert len(table.cards) == steps
            assert "Needs you" not in table.page("party").text

        ledger = json.loads(table.press("upkeep", "export")["content"])
        assert sorted(roll["id"] for roll in ledger["rolls"]) == sorted(rolled) == sorted(table.acknowledged)
        assert {step["id"]: step["record"]["dice"] for step in ledger["steps"]} == table.dice
        for _ in range(standing):
            table.undo()
        assert without_nulls(heroes) == without_nulls(sheets)
        assert len(table.page("history", {"show": "uses"}).buttons) == min(50, len(rolled))
        table.close()
    print(
        f"{game.RULE_SET}: {table.struck.total()} faults, {len(table.struck)} kinds, {len(rolled)} rolls, {steps} steps"
    )
