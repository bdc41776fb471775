"""Buying an Edge: its requirements, its track and its price."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from skillkeeper.errors import Refusal
from skillkeeper.rules.future_perfect import costs
from skillkeeper.rules.future_perfect.changes import AddEdge
from skillkeeper.rules.future_perfect.growth import Growth
from skillkeeper.rules.future_perfect.model import Character, Edge, Requirement, Table
from skillkeeper.rules.future_perfect.purchases import priced, purchase, refused
from skillkeeper.rules.future_perfect.skill_list import ATTRIBUTES, GUTS, name_key
from skillkeeper.rules.future_perfect.wording import attribute_name, die_name, rank_name
from skillkeeper.rules.steps import Plan, Procedure
from skillkeeper.screens.blocks import Badge, Block, Notice, Row, Section, Tone
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

BUY_EDGE = "buy-edge"
MOST_XP = 100_000
GUTS_BONUS = 2
GUTS_EDGE = Edge(name=GUTS, key="guts", requirements=(Requirement(kind="attribute", selector="spirit", value=6),))

# From a dropped item's data. Only the adapter knows that format. Raises `Refusal` for what is no Edge.
EdgeReader = Callable[[dict[str, Any]], Edge]


@dataclass(frozen=True)
class _Track:
    lesser: Edge
    paid: int


def edge_purchase(read_edge: EdgeReader) -> Procedure[Table]:
    def plan(table: Table, form: Form) -> Plan:
        if form.params.get("edge") == GUTS_EDGE.key:
            return _offer(table, form, GUTS_EDGE, AddEdge(None), say("future-perfect.edge.guts", bonus=GUTS_BONUS))
        dropped = form.item("edge", say("future-perfect.edge.field"), hint=say("future-perfect.edge.hint"))
        if dropped.value is None:
            return refused(say("future-perfect.edge.needed"), [dropped])
        try:
            edge = read_edge(dropped.value["data"])
        except Refusal as refusal:
            return refused(refusal.text, [dropped])
        return _offer(table, form, edge, AddEdge(dropped.value), dropped)

    return purchase(BUY_EDGE, say("future-perfect.buy.edge"), plan)


def is_met(requirement: Requirement, character: Character) -> bool | None:
    """None where only the GM can tell."""
    sheet = character.sheet
    if requirement.kind == "attribute" and requirement.selector in ATTRIBUTES:
        return sheet.attributes[requirement.selector].die >= requirement.value
    if requirement.kind == "skill":
        skill = sheet.named(requirement.selector) or sheet.named(requirement.label)
        return skill is not None and skill.die >= requirement.value
    if requirement.kind in sheet.held:
        return not _keys(requirement).isdisjoint(sheet.held[requirement.kind])
    return True if requirement.kind == "wildCard" and requirement.value else None


def likely_lesser(edge: Edge, held: Sequence[Edge]) -> Edge | None:
    """A held Edge whose name is part of this one's, or failing that one that it requires."""
    required = {key for each in edge.requirements if each.kind == "edge" for key in _keys(each)}

    def evidence(lesser: Edge) -> tuple[bool, bool, int]:
        name = name_key(lesser.name)
        return name_key(edge.name).endswith(f"-{name}"), bool({lesser.key, name} & required), lesser.rank

    candidates = [each for each in held if not each.arcane_background and any(evidence(each)[:2])]
    return max(candidates, key=evidence, default=None)


def _keys(requirement: Requirement) -> set[str]:
    return {name_key(requirement.selector), name_key(requirement.label)} - {""}


def _offer(table: Table, form: Form, edge: Edge, change: AddEdge, heading: Block) -> Plan:
    character = table.character
    controls: list[Block] = [heading]
    if any(held.key == edge.key for held in character.sheet.edges):
        controls.append(Notice(say("future-perfect.edge.again", name=character.name, edge=edge.name), "warning"))
    rank, track, terms = _terms(table, form, edge)
    controls += [_requirements(edge, rank, character), *terms]
    price = costs.edge_price(rank)
    working = [say("future-perfect.why.edge", cost=price, rank=rank_name(rank))]
    if track:
        discount = costs.track_discount(rank, track.lesser.rank, track.paid)
        price -= discount
        if rank > track.lesser.rank:
            working.append(say("future-perfect.why.track", paid=discount, lesser=track.lesser.name))
        else:
            working.append(say("future-perfect.why.sameRank", lesser=track.lesser.name))
    growth = Growth(character)
    paid = character.balance.paid_in_track | {edge.key: price + (track.paid if track else 0)}
    growth.balance = growth.balance.model_copy(update={"paid_in_track": paid})
    growth.gain(edge.name, change)
    return priced(growth, edge.name, price, working, controls)


def _terms(table: Table, form: Form, edge: Edge) -> tuple[int, _Track | None, list[Block]]:
    """The rank and the track: as the sheet suggests them for a player, and as the GM confirms them."""
    held = {each.key: each for each in table.character.sheet.edges if each.key != edge.key}
    lesser = likely_lesser(edge, list(held.values()))

    def paid_for(earlier: Edge) -> int:
        return table.character.balance.paid_in_track.get(earlier.key, costs.edge_price(earlier.rank))

    if not table.gm:
        if lesser is None:
            return edge.rank, None, []
        return edge.rank, _Track(lesser, paid_for(lesser)), [Notice(say("future-perfect.edge.gmConfirms"))]
    ranks = [(str(index), rank_name(index)) for index in range(len(costs.RANKS))]
    rank = form.choice("rank", say("future-perfect.edge.rank"), ranks, str(edge.rank))
    options: list[tuple[str, Text]] = [("", say("future-perfect.edge.noTrack"))]
    options += [(key, each.name) for key, each in held.items()]
    chosen = form.choice("track", say("future-perfect.edge.track"), options, lesser.key if lesser else "")
    if not chosen.value:
        return int(rank.value), None, [Section(say("future-perfect.edge.terms"), [rank, chosen])]
    lesser = held[chosen.value]
    paid = form.number(f"paid/{lesser.key}", say("future-perfect.edge.paid"), paid_for(lesser), low=0, high=MOST_XP)
    return (
        int(rank.value),
        _Track(lesser, paid.value),
        [Section(say("future-perfect.edge.terms"), [rank, chosen, paid])],
    )


def _requirements(edge: Edge, rank: int, character: Character) -> Section:
    own_rank = character.profile.rank
    checks = [] if own_rank is None else [_check([rank_name(rank)], [own_rank >= rank])]
    either: list[Requirement] = []
    for requirement in edge.requirements:
        either.append(requirement)
        if not requirement.or_next or requirement is edge.requirements[-1]:
            checks.append(_check([_describe(each) for each in either], [is_met(each, character) for each in either]))
            either = []
    return Section(
        say("future-perfect.edge.requirements"), [Row(checks or [say("future-perfect.edge.noRequirements")])]
    )


def _check(alternatives: Sequence[Text], met: Sequence[bool | None]) -> Block:
    what = alternatives[0] if len(alternatives) == 1 else say("future-perfect.edge.oneOf", options=alternatives)
    verdict = "met" if True in met else "unknown" if None in met else "unmet"
    tones: dict[str, Tone] = {"met": "good", "unknown": "warning", "unmet": "bad"}
    return Badge(say(f"future-perfect.requirement.{verdict}", what=what), tones[verdict])


def _describe(requirement: Requirement) -> Text:
    name: Text = requirement.label or requirement.selector
    if requirement.kind == "wildCard":
        return say("future-perfect.edge.wildCard") if requirement.value else say("future-perfect.edge.extra")
    if requirement.kind == "attribute" and requirement.selector in ATTRIBUTES:
        name = attribute_name(requirement.selector)
    if requirement.kind in ("attribute", "skill"):
        return say("future-perfect.withDie", name=name, die=die_name(requirement.value))
    return name
