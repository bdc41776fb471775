"""What a remedy would gain and lose: the campaign as it would be, beside what the players' copies say now."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.recovered import Recovered
from skillkeeper.campaign.recovery_copy import same_progress
from skillkeeper.core.text import Text, say
from skillkeeper.ui.blocks import Badge, Block, Grid, Line, Row, Section


def preview(after: Recovered, other: Campaign | None, other_label: Text) -> list[Block]:
    """`other` is what to compare with, if there is anything."""
    campaign = after.campaign
    others = other.members if other else {}
    names = {member.id: member.name for member in (*others.values(), *campaign.members.values()) if _listed(member)}
    rows: list[list[Block]] = []
    details: list[Block] = []
    for actor, name in sorted(names.items(), key=lambda pair: pair[1].casefold()):
        member, twin = campaign.members.get(actor), others.get(actor)
        figures = _figures(member)
        same = member is not None and twin is not None and same_progress(member, twin)
        if other is None:
            rows.append([name, figures])
        else:
            marked = figures if same else Row([figures, Badge(say("recovery.differs"), "warning")])
            rows.append([name, _figures(twin), marked])
        if not same:
            if other:
                details += _details(twin, other_label)
            details += _details(member, say("recovery.afterwards"))
    columns = [say("column.character"), *([other_label] if other else []), say("recovery.afterwards")]
    remarks = [say("recovery.session", number=campaign.record.sessions_closed + 1)]
    if campaign.paused:
        remarks.append(say("recovery.paused"))
    if other and after.uses_taken:
        remarks.append(say("recovery.usesTaken", count=after.uses_taken))
    return [Grid(columns, rows, say("recovery.nobody")), *details, *map(Line, remarks)]


def _listed(member: Member) -> bool:
    return not member.record.gone


def _figures(member: Member | None) -> Text:
    """Public ones only, since a player's copy has no others."""
    if member is None:
        return say("recovery.nothing")
    uses = member.uses(public=True)
    headline = member.problem
    if not headline:
        headline = member.progress(public=True).summary(member.open_uses(public=True).totals).headline
    figures = say("recovery.figures", headline=headline, count=sum(use.use is not None for use in uses))
    return figures if member.record.tracked else say("recovery.retired", figures=figures)


def _details(member: Member | None, label: Text) -> list[Block]:
    if member is None or member.problem:
        return []
    blocks = member.progress(public=True).page(member.open_uses(public=True).totals)
    return [Section(say("recovery.details", name=member.name, label=label), blocks, folded=True)]
