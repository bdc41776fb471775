"""One user's tab at the practice table."""

from playwright.sync_api import expect


def controls_of(card):
    card.locator(".sk-verdict:has(.sk-reveal) .sk-said").last.hover()
    expect(card.locator(".sk-controls").last).to_be_visible()
    return card.locator(".sk-controls").last


class Tab:
    def __init__(self, page, sidecar):
        self.page = page
        self.sidecar = sidecar

    def wait_until_ready(self):
        self.page.wait_for_function("window.practice || document.querySelector('#lobby [role=alert]')")
        failures = self.page.locator("#lobby [role=alert]").all_inner_texts()
        assert not failures, failures
        return self

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def close(self):
        self.page.close()

    def evaluate(self, script, argument=None):
        """Runs JavaScript, once this tab has heard of all that the other tabs have written."""
        self.page.evaluate("practice.sync()")
        return self.page.evaluate(script, argument)

    # Skillkeeper

    def window(self, page=None):
        """Skillkeeper's window that shows the given page, or the one that opened last."""
        return self.page.locator(".skillkeeper-window" + (f'[data-page="{page}"]' if page else "")).last

    def press(self, page, button, values=None, **params):
        """Presses a page's button by its name, with no window."""
        ask = {"page": page, "press": button, "values": values or {}, "params": params}
        self.evaluate("ask => game.modules.get('skillkeeper').api.page(ask)", ask)

    def prefer(self, label, choice):
        """Changes one of this user's settings in Foundry's dialog. `choice` is an option's label, or a bool."""
        self.page.get_by_role("button", name="Game Settings").click()
        field = self.page.get_by_label(label)
        if isinstance(choice, bool):
            field.set_checked(choice)
        else:
            field.select_option(label=choice)
        self.page.get_by_role("button", name="Save Changes").click()

    def dismiss_moment(self):
        """The card of a rise or a fall lies over the windows until it runs out."""
        self.page.locator(".sk-moment").click()

    def enter_code(self, code=None):
        field, fold = self.page.get_by_label("Pairing code"), self.page.get_by_text("If the app is on another computer")
        expect(fold).to_be_visible()
        if not field.is_visible():
            fold.click()
        field.fill(code or self.sidecar.code())
        self.press_connect()

    def press_connect(self):
        self.window().get_by_role("button", name="Connect", exact=True).click()

    def pair(self, rule_set):
        """A GM's first run, which leaves no window open. `rule_set` is an id."""
        self.enter_code()
        start = self.page.get_by_role("button", name="Start the campaign")
        expect(start).to_be_visible()
        self.page.get_by_label("Rule set").select_option(rule_set)
        start.click()
        expect(start).to_have_count(0)
        self.close_windows()
        return self

    def open_party(self):
        self.page.locator("#actors .directory-header").get_by_role("button", name="Skillkeeper").click()
        expect(self.window()).to_be_visible()
        return self.window()

    def open_character(self, name):
        """Skillkeeper's window for a character, by way of the header of either kind of sheet."""
        header = self.open_sheet(name).locator(".window-header")
        controls = header.get_by_role("button", name="Toggle Controls")
        if controls.count():
            controls.click()
            self.page.get_by_role("menuitem", name="Skillkeeper").click()
        else:
            header.get_by_role("button", name="Skillkeeper").click()
        expect(self.window("character")).to_be_visible()
        return self.window("character")

    # The table

    def close_windows(self):
        self.evaluate("async () => { for (const app of foundry.applications.instances.values()) await app.close(); }")

    def detach(self, window):
        """Moves a window into a browser window of its own, as Foundry 14 can, and returns that page."""
        with self.page.expect_popup() as popup:
            window.get_by_role("button", name="Detach").click()
        expect(popup.value.locator(".application")).to_be_visible()
        return popup.value

    def open_sheet(self, name):
        self.page.locator("#actors").get_by_role("button", name=name, exact=True).click()
        sheet = self.page.locator(f"#sheet-{self.actor(name)['_id']}")
        expect(sheet).to_be_visible()
        return sheet

    def actor(self, name):
        """An actor's stored data."""
        return self.evaluate("name => game.actors.getName(name).toObject()", name)

    def update_actor(self, name, changes):
        self.evaluate(
            "async ([name, changes]) => { await game.actors.getName(name).update(changes); }", [name, changes]
        )

    def messages(self):
        """Every chat message's stored data, oldest first."""
        return self.evaluate("game.messages.map(message => message.toObject())")

    def post(self, data):
        """Creates a chat message as this user, and returns its id."""
        return self.evaluate("async data => (await ChatMessage.create(data)).id", data)

    def card(self, message_id=None):
        """A message in the chat log: the newest, unless one is named."""
        self.evaluate("null")
        return self.page.locator(".chat-message" + (f'[data-message-id="{message_id}"]' if message_id else "")).last

    def controls(self, message_id=None):
        """The controls behind a roll's line, brought into sight by the pointer."""
        return controls_of(self.card(message_id))

    def choose_from_menu(self, card, label):
        card.locator(".message-header").click(button="right")
        self.page.get_by_role("menuitem", name=label).click()

    def set_visibility(self, label):
        """One of "Public roll", "Private GM roll", "Blind GM roll" and "Self roll"."""
        self.page.get_by_label("Roll visibility").select_option(label=label)

    def set_theme(self, theme):
        self.evaluate("async theme => { await game.settings.set('core', 'theme', theme); }", theme)

    def clear_chat(self):
        self.evaluate("null")
        self.page.get_by_role("button", name="Clear chat").click()
        self.page.get_by_role("dialog", name="Clear chat").get_by_role("button", name="Yes").click()
        expect(self.page.locator(".chat-message")).to_have_count(0)

    @property
    def notifications(self):
        return self.page.locator("#notifications .notification")

    # Faults: see practice-table/README.md

    def practice(self, control, *arguments):
        return self.evaluate("([control, args]) => practice[control](...args)", [control, list(arguments)])

    def force_dice(self, *faces):
        self.practice("forceDice", *faces)

    def restore(self, snapshot):
        """Puts back what `practice("snapshot")` gave. Every tab reloads, and this one is waited for."""
        with self.page.expect_event("load"):
            self.practice("restore", snapshot)
        self.wait_until_ready()
