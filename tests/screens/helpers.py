"""Using a screen as a browser does, through nothing but its frames."""

from xml.etree import ElementTree


class Visitor:
    """Has a text field of its own, with a selection, and clicks only what is drawn."""

    def __init__(self, screen):
        self.screen, self.text, self.selection = screen, "", (0, 0)
        self.look()

    def look(self):
        self.frame = self.screen.draw()
        self.page = ElementTree.fromstring(f"<div>{self.frame.above}{self.frame.below}</div>")
        if field := self.frame.field:
            is_changed, self.text = field.text != self.text, field.text
            self.selection = field.selection or (
                (len(self.text),) * 2 if is_changed else self.selection
            )
        return self

    def send(self, **report):
        self.screen.handle(report)
        return self.look()

    def paste(self, text):
        start, end = self.selection
        self.text = self.text[:start] + text + self.text[end:]
        self.selection = (start + len(text),) * 2
        return self.send(field=self.frame.field.name, text=self.text, caret=self.selection[0])

    def type(self, keys):
        """A backspace is ``\\b``."""
        for key in keys:
            start, end = self.selection
            if key == "\b":
                self.selection = (start - (start == end), end)
            self.paste(key.strip("\b"))
            if key == "\n":
                self.send(press="enter")
        return self

    def select_all(self):
        self.selection = 0, len(self.text)
        return self

    def buttons(self):
        every = self.page.iterfind(".//button")
        return [each for each in every if each.get("aria-disabled") != "true"]

    def labels(self):
        return [each.get("aria-label") or each.text for each in self.buttons()]

    def click(self, *labels):
        for label in labels:
            assert label in self.labels(), self.labels()
            data = self.buttons()[self.labels().index(label)].attrib
            self.send(**{k.removeprefix("data-"): v for k, v in data.items() if "data-" in k})
        return self

    def cell(self, name):
        assert self.page.find(f".//*[@data-cell='{name}']") is not None
        return self.send(cell=name)

    @property
    def cells(self):
        """What each clickable cell says that it holds."""
        spoken = (each.get("aria-label") for each in self.page.iterfind(".//*[@data-cell][@role]"))
        return {name: rest for name, _, rest in (each.partition(", ") for each in spoken)}

    @property
    def cursor(self):
        return self.page.find(".//*[@tabindex='0']").get("data-cell")

    @property
    def status(self):
        return "".join(self.page.find(".//*[@role='status']").itertext())

    @property
    def message(self):
        return "".join(self.page.find(".//*[@class='hexpipes-message']").itertext())

    @property
    def alerts(self):
        return [each.text for each in self.page.iterfind(".//*[@role='alert']")]

    @property
    def words(self):
        return " ".join(self.page.itertext())
