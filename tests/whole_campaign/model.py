"""What the books should hold, in any game. Like each game's model, it imports nothing of the product."""

from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field


@dataclass
class Use:
    id: str
    rolled: str  # The name on its card.
    success: bool
    session: int
    secret: bool = False
    helped: bool = False  # By a positive modifier.
    has_card: bool = True
    set_aside: bool = False  # Void, paused or not the owner's.
    waiting: str = ""  # Why the GM has to accept it: "unattended", "late" or "recovered".
    accepted: bool = False
    late: bool = False  # It arrived after its step.
    spent: bool = False
    ruled_skill: str | None = None
    ruled_success: bool | None = None
    tags: set = field(default_factory=set)
    rerolls: dict = field(default_factory=dict)  # By id, whether each succeeded.
    ignored: set = field(default_factory=set)  # Of the rerolls.

    @property
    def succeeded(self):
        if self.ruled_success is not None:
            return self.ruled_success
        return self.success or any(success for key, success in self.rerolls.items() if key not in self.ignored)


@dataclass
class Character:
    name: str
    actor_id: str
    sheet: dict  # By entry, such as a skill's name.
    balance: dict = field(default_factory=dict)
    profile: dict = field(default_factory=dict)  # What the GM has entered for it, which no undo takes back.
    answers: dict = field(default_factory=dict)  # By a rolled name, the skill that it stands for.
    uses: list = field(default_factory=list)
    tracked: bool = True

    @property
    def uuid(self):
        return f"Actor.{self.actor_id}"

    @property
    def open_uses(self):
        return [use for use in self.uses if not use.spent]

    def skill_of(self, use):
        """None while the GM has yet to say."""
        name = use.ruled_skill or self.answers.get(use.rolled, use.rolled)
        return name if name in self.sheet else None

    def uses_of(self, skill, *, public=False):
        """Those that the game's rules get to judge. One that waits for the GM shows as counting, and holds steps."""
        admitted = (use for use in self.open_uses if not (use.set_aside or (public and use.secret)))
        return [use for use in admitted if self.skill_of(use) == skill]

    @property
    def doubts(self):
        return [use for use in self.open_uses if not use.set_aside and self.skill_of(use) is None]


@dataclass
class Step:
    before: dict  # By name, a character's sheet and balance.
    after: dict
    uses: set  # The ids of those that it took.
    ends_session: bool
    takes_days: bool
    session: int  # The one in play.


@dataclass
class Books:
    rules: object  # The game's model, which holds the campaign's settings.
    characters: list
    steps: list = field(default_factory=list)  # Those that stand and can be undone, oldest first.
    paused: bool = False
    sessions_closed: int = 0
    sessions_played: int = 0  # More than are closed, while an undo has reopened some.
    sessions_ended: list = field(default_factory=list)  # The number of each, also if it has been undone since.

    @property
    def party(self):
        return [character for character in self.characters if character.tracked]

    @property
    def reopened(self):
        return self.sessions_played > self.sessions_closed

    def session_of(self, use):
        return max(use.session, self.sessions_closed + 1) if use.late else use.session

    def unaccepted(self, character):
        """A use that would earn nothing is not worth a question."""
        waiting = (use for use in character.open_uses if use.waiting and not use.set_aside)
        return [use for use in waiting if self.rules.earns(character, use)]

    def counts(self, character, use):
        return not (use.set_aside or use.waiting) and self.rules.earns(character, use)

    def held(self, character):
        return bool(character.doubts or self.unaccepted(character))

    @contextmanager
    def step(self, characters, uses=(), *, ends_session=False, takes_days=False):
        """Whatever the block does to these characters is one step, which takes these uses."""
        before = _state_of(characters)
        yield
        for use in uses:
            use.spent = True
        self.steps.append(
            Step(
                before,
                _state_of(characters),
                {use.id for use in uses},
                ends_session,
                takes_days,
                self.sessions_closed + 1,
            )
        )
        self.sessions_closed += ends_session
        self.sessions_played = max(self.sessions_played, self.sessions_closed)
        self.sessions_ended += [self.sessions_closed] * ends_session

    def undo(self):
        """Returns the entries that someone has edited since, as (character, entry, the value before the step)."""
        step = self.steps.pop()
        self.sessions_closed -= step.ends_session
        taking_part = [character for character in self.characters if character.name in step.before]
        return [edited for character in taking_part for edited in _take_back(step, character)]

    def newest_step_of(self, character):
        return next((step for step in reversed(self.steps) if character.name in step.before), None)

    def undo_part(self, character):
        """A step that nobody has a part in any more is gone, unless it passed time."""
        step = self.newest_step_of(character)
        edited = _take_back(step, character)
        for use in character.uses if step.ends_session else ():
            use.late &= use.session < step.session
        del step.before[character.name], step.after[character.name]
        if not (step.before or step.ends_session or step.takes_days):
            self.steps = [other for other in self.steps if other is not step]
        return edited

    def go_back_to(self, earlier):
        """Takes back every step and undo since then. Rolls made since stay."""
        self.steps, self.sessions_closed = earlier.steps, earlier.sessions_closed
        for character, then in zip(self.characters, earlier.characters, strict=True):
            character.sheet, character.balance = then.sheet, then.balance
            spent = {use.id for use in then.uses if use.spent}
            left_over = {use.id for use in then.uses if use.session <= self.sessions_closed}
            for use in character.uses:
                use.spent = use.id in spent
                if use.id not in left_over:
                    use.session = max(use.session, self.sessions_closed + 1)

    def forget_sessions_since(self, earlier):
        """Those that ended since then never were, so whatever is left of them is in the session in play."""
        if lost := self.sessions_ended[len(earlier.sessions_ended) :]:
            self.sessions_played = max(min(lost) - 1, self.sessions_closed)
            for character in self.characters:
                for use in character.uses:
                    use.session = min(use.session, self.sessions_played + 1)

    def doubt_all_uses(self):
        """After a recovery that cannot tell what became of them."""
        for character in self.characters:
            for use in character.uses:
                use.waiting = use.waiting if use.accepted or use.waiting == "late" else "recovered"

    def keep_only_what_players_see(self):
        """The public uses that count, each as if the GM had added it. No step can be undone."""
        self.steps, self.sessions_played = [], self.sessions_closed
        for character in self.characters:
            for use in character.uses:
                use.tags -= self.rules.secret_tags
            public = [use for skill in character.sheet for use in character.uses_of(skill, public=True)]
            character.uses = [
                added_use(use.id, character.skill_of(use), use.succeeded, self.sessions_closed + 1, tags=use.tags)
                for use in sorted(public, key=lambda use: use.id)
                if self.rules.earns(character, use)
            ]


def _take_back(step, character):
    (before, character.balance), (after, _) = deepcopy(step.before[character.name]), step.after[character.name]
    for use in character.uses:
        use.spent &= use.id not in step.uses
    edited = []
    for entry in before | after:
        old, new, now = before.get(entry), after.get(entry), character.sheet.get(entry)
        if old != new and now in (old, new):
            put(character.sheet, entry, old)
        elif old != new:
            edited.append((character, entry, old))
    return edited


def added_use(*facts, **more):
    return Use(*facts, has_card=False, accepted=True, **more)


def put(sheet, entry, value):
    if value is None:
        sheet.pop(entry, None)
    else:
        sheet[entry] = value


def _state_of(characters):
    return {character.name: deepcopy((character.sheet, character.balance)) for character in characters}
