"""The preview of a change to the skill list or the characteristics, and the offer to undo the last one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import digest, replace
from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.commands import ListCommand, UndoListChange
from skillkeeper.games.forge.rules.list_effects import Effect, differences, effects_of
from skillkeeper.games.forge.rules.records import ListedSkill, Settings
from skillkeeper.games.forge.rules.sheet import Context
from skillkeeper.games.forge.rules.wording import kind_text, success_text
from skillkeeper.ui.blocks import Block, Grid, Line, Row, Section, button


@dataclass(frozen=True)
class ListPreview:
    command: ListCommand  # Refused if the lists or these effects have moved.
    after: Settings
    effects: Sequence[Effect] = ()
    refusal: Text = ""

    @property
    def affected(self) -> list[str]:
        return list(dict.fromkeys(effect.character for effect in self.effects))

    @property
    def question(self) -> Text:
        """For a form's button, which can be pressed before its preview has been drawn."""
        return say("forge.effect.confirm", characters=self.affected) if self.effects else ""

    def effect_blocks(self) -> list[Block]:
        if not self.effects:
            return []
        rows: list[list[Block]] = [
            [name, subject, Row([Line(effect.text, "warning" if effect.serious else "plain") for effect in alike])]
            for (name, subject), alike in groupby(self.effects, attrgetter("character", "subject"))
        ]
        columns = [say("forge.effect.who"), say("forge.effect.what"), say("forge.effect.how")]
        return [Section(say("forge.effect.title"), [Grid(columns, rows)])]


def preview_of(command: ListCommand, context: Context) -> ListPreview:
    command = replace(command, expects=context.fingerprint)
    try:
        _, after = command.propose(context)
    except Refusal as refusal:
        return ListPreview(command, context.settings, refusal=refusal.text)
    effects = effects_of(context, after)
    return ListPreview(replace(command, effects=digest(effects)), after, effects)


def change_blocks(preview: ListPreview, before: Settings) -> list[Block]:
    """What changes in the lists, and for whom."""
    old, new = ({listed.id: listed for listed in settings.skills} for settings in (before, preview.after))
    rows: list[list[Block]] = [
        [listed.name, say("list", items=changed)]
        for listed in old.values()
        if listed.id in new and (changed := _changed(_entry(listed), _entry(new[listed.id])))
    ]
    blocks: list[Block] = []
    if added := [listed.name for listed in new.values() if listed.id not in old]:
        blocks.append(Line(say("forge.effect.added", skills=added)))
    if removed := [listed.name for listed in old.values() if listed.id not in new]:
        blocks.append(Line(say("forge.effect.removed", skills=removed)))
    if rows:
        blocks.append(Grid([say("forge.column.skill"), say("forge.effect.how")], rows))
    blocks += map(Line, _changed(_characteristics(before), _characteristics(preview.after)))
    return [*blocks, *(preview.effect_blocks() or [Line(say("forge.effect.nobody"), "muted")])]


def undo_section(context: Context) -> list[Block]:
    if not context.settings.list_changes:
        return []
    preview = preview_of(UndoListChange(), context)
    blocks: list[Block] = [Line(preview.refusal, "muted")]
    if not preview.refusal:
        undo = button("undo", say("forge.undo.button"), preview.command)
        blocks = [*change_blocks(preview, context.settings), Row([replace(undo, saves_fields=True)])]
    return [Section(say("forge.undo.title", change=context.settings.list_changes[-1].title), blocks, folded=True)]


def _changed(old: Sequence[tuple[Text, Text]], new: Sequence[tuple[Text, Text]]) -> list[Text]:
    """Both have the same labels, each with its value."""
    return differences([(label, was, now) for (label, was), (_, now) in zip(old, new, strict=True)])


def _entry(listed: ListedSkill) -> list[tuple[Text, Text]]:
    return [
        (say("forge.column.name"), listed.name),
        (say("forge.column.kind"), kind_text(listed.kind)),
        (say("forge.column.slots"), str(listed.slots)),
        (say("forge.column.formula"), listed.base_formula),
        (say("forge.column.maxLevel"), listed.max_level_formula),
        (say("forge.column.bonus"), f"{listed.bonus_per_level:g}"),
        (say("forge.editor.field.bonus_label"), listed.bonus_label),
        (say("forge.editor.toChance"), say("yes" if listed.bonus_to_chance else "no")),
        (say("forge.column.success"), success_text(listed)),
        (say("forge.column.description"), listed.description),
    ]


def _characteristics(settings: Settings) -> list[tuple[Text, Text]]:
    characteristics = settings.characteristics
    names = [f"{listed.name} ({listed.abbreviation})".removesuffix(" ()") for listed in characteristics.listed]
    return [
        (say("forge.characteristics.title"), say("list", items=names)),
        (say("forge.characteristics.slots"), characteristics.slots_formula),
    ]
