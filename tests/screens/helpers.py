"""Using a screen as a browser does, through nothing but its frames."""

from xml.etree import ElementTree


def keys_for(board):
    """Board text as it is typed into the form, with Enter between its columns."""
    return board.replace(" / ", "\n")


class Visitor:
    """Has text fields of its own, with the keys in one of them, and clicks only what is drawn."""

    def __init__(self, screen):
        self.screen, self.texts, self.column, self.selection = screen, [], 0, (0, 0)
        self.look()

    def look(self):
        self.frame = self.screen.draw()
        self.page = ElementTree.fromstring(f"<div>{self.frame.above}{self.frame.below}</div>")
        before, self.texts = self.texts, [field.text for field in self.frame.fields]
        for column, field in enumerate(self.frame.fields):
            if field.has_the_keys:
                at_the_end = (len(field.text),) * 2
                unasked = self.selection if self.texts == before else at_the_end
                self.column, self.selection = column, field.selection or unasked
        return self

    def send(self, **report):
        self.screen.handle(report)
        return self.look()

    @property
    def text(self):
        return self.texts[self.column]

    def focus(self, column):
        """A click at the end of a field."""
        self.column, self.selection = column, (len(self.texts[column]),) * 2
        return self.send(field=self.frame.fields[column].name, text=self.text)

    def paste(self, text):
        start, end = self.selection
        self.texts[self.column] = self.text[:start] + text + self.text[end:]
        self.selection = (start + len(text),) * 2
        pasted = {"pasted": text} if len(text) > 1 else {}
        return self.send(field=self.frame.fields[self.column].name, text=self.text, **pasted)

    def type(self, keys):
        """A backspace is ``\\b``, and Enter is ``\\n``."""
        for key in keys:
            start, end = self.selection
            if key == "\b":
                self.selection = (max(0, start - (start == end)), end)
            self.send(press="enter") if key == "\n" else self.paste(key.strip("\b"))
        return self

    def select_all(self):
        self.selection = 0, len(self.text)
        return self

    @property
    def marked(self):
        """The letters of the fields that are marked."""
        return "".join(field.label[0] for field in self.frame.fields if field.is_marked)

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
