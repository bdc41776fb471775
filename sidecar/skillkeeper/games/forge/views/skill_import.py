"""The preview of a file that has been read, and waits for the GM's word."""

from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.commands import CancelSkillImport, ConfirmSkillImport
from skillkeeper.games.forge.rules.records import SkillImport
from skillkeeper.games.forge.rules.sheet import Context
from skillkeeper.games.forge.views.list_preview import change_blocks, preview_of
from skillkeeper.ui.blocks import Block, Footer, Line, Notice, button, save_button
from skillkeeper.ui.form import Form


def import_preview(context: Context, form: Form, waiting: SkillImport) -> list[Block]:
    blocks: list[Block] = [Notice(say("forge.import.waiting", name=waiting.file_name))]
    if waiting.ignored_columns:
        blocks.append(Line(say("forge.import.ignored", columns=waiting.ignored_columns), "warning"))
    hint = say("forge.import.clearHint", skills=[listed.name for listed in waiting.emptied])
    clear = form.tick("clear-empty", say("forge.import.clear"), hint=hint)
    if waiting.emptied:
        blocks.append(clear)
    preview = preview_of(ConfirmSkillImport(clear_empty=clear.value), context)
    confirm = save_button(preview.command, name="confirm-import", label=say("forge.import.confirm"))
    # The tick must not be left over for the next file.
    cancel = replace(button("cancel-import", say("forge.import.cancel"), CancelSkillImport()), saves_fields=True)
    return [*blocks, *change_blocks(preview, context.settings), Footer([cancel, confirm])]
