"""The page as a person uses it, and small fights to use it on."""

import base64
import os

from playwright.sync_api import expect

WAIT_MS = 30_000
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

HERO = {"id": "hero", "name": "Hero", "side": "friendly", "pc": True, "position": [1, 1], "hp": 900}
IMP = {"id": "imp", "name": "Imp", "kind": "imp", "side": "hostile", "position": [5, 1], "hp": 1}
CLAW = {"id": "claw", "kind": "melee", "damage": "1D6+5"}

# The imp nearly always hits, the hero is asked whether to evade, and any blow of the hero's wins.
DUELS = {
    "elona": [
        HERO | {"speed": 10, "skills": {"tactics": 99, "evasion": 50}, "feats": ["evade"], "weapons": [CLAW]},
        IMP | {"speed": 10, "skills": {"tactics": 99}, "weapons": [CLAW]},
    ],
    "sword-world": [
        HERO | {"move_m": 15, "reactions": "ask", "weapons": [CLAW | {"accuracy": 20}]},
        IMP | {"move_m": 15, "weapons": [CLAW | {"accuracy": 20}]},
    ],
}


def duel(table, ruleset, player=None, **fields):
    hero, imp = DUELS[ruleset]
    return table.fight(ruleset, [hero | {"seat": player and player.id}, imp], **fields)


def link(seat, fight=None):
    return f"{seat.server.url}/#token={seat.token}" + (f"&fight={fight.id}" if fight else "")


class Screen:
    def __init__(self, page):
        self.page = page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def submit(self, name):
        """Press the button of the uppermost dialog, and wait for that dialog to go."""
        dialog = self.page.get_by_role("dialog").last.element_handle()
        self.press(name)
        dialog.wait_for_element_state("hidden")

    def shot(self, name):
        """Save a screenshot, if RANSEN_SCREENSHOTS names a folder for them."""
        if folder := os.environ.get("RANSEN_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png")

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def field(self, label):
        named = self.page.locator("label").filter(has=self.page.get_by_text(label, exact=True))
        return named.locator("input, select, textarea").last

    def fill(self, values):
        for label, value in values.items():
            self.field(label).fill(str(value))

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("label.button", has_text=button).last.click()
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def drop(self, files, cell=None):
        """Drop files, given as bytes by name, on the page or on a cell of the board."""
        x, y = self.point(cell[0] + 0.5, cell[1] + 0.5) if cell else (200, 200)
        self.page.evaluate(
            """([files, clientX, clientY]) => {
                const bytes = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
                const dataTransfer = new DataTransfer();
                for (const [name, text] of Object.entries(files))
                    dataTransfer.items.add(new File([bytes(text)], name));
                const init = { dataTransfer, clientX, clientY, bubbles: true, cancelable: true };
                document.elementFromPoint(clientX, clientY).dispatchEvent(new DragEvent("drop", init));
            }""",
            [{name: base64.b64encode(data).decode() for name, data in files.items()}, x, y],
        )

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def reaches(self, version):
        """Wait until that version is shown, with its actions."""
        expect(self.page.locator(".fight")).to_have_attribute("data-version", str(version))
        expect(self.page.locator(".dock")).to_have_attribute("aria-busy", "false")

    def act(self, command):
        self.page.locator(f"[data-command={command}]").click()

    def select(self, combatant):
        self.page.locator(f"[data-card={combatant}]").click()

    def point(self, x, y):
        """Where a place on the map, in cells, is on the uppermost board."""
        return self.page.locator(".floor").last.evaluate(
            "(floor, [x, y]) => { const p = new DOMPoint(x * 40, y * 40)"
            ".matrixTransform(floor.getScreenCTM()); return [p.x, p.y] }",
            [x, y],
        )

    def pick(self, x, y):
        self.page.mouse.click(*self.point(x + 0.5, y + 0.5))

    def drag(self, start, end):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end), steps=4)
        self.page.mouse.up()
