import re
from random import Random

import pytest

from hexpipes import tranquility as tq
from hexpipes.widget import TranquilityWidget
from tests.tranquility.helpers import MODES, played, stacked
from tests.widget.test_widgets import page, send


def controls(widget):
    presses = [{"press": e.get("data-press")} for e in page(widget).iterfind(".//*[@data-press]")]
    cells = [{"cell": e.get("data-cell")} for e in page(widget).iterfind(".//*[@data-cell][@role]")]
    return presses + cells


def click_in(widget, action):
    """Make the action with nothing but what the widget offers."""
    before, words = widget.game, str(action).split()
    wanted = [{"press": " ".join(["choose", *words[:n]])} for n in range(len(words), 0, -1)]
    wanted = [{"cell": words[-1]}, *wanted, {"press": f"choose place {words[-1]}"}]
    for _ in range(2):
        if widget.game is before:
            send(widget, **next(report for report in wanted if report in controls(widget)))
    assert widget.game.history[len(before.history)] == action


@pytest.mark.parametrize("mode", [*MODES, tq.Pyramid(wilds=9)], ids=lambda mode: mode.name)
def test_every_kind_of_action_can_be_clicked(mode):
    widget, dice = TranquilityWidget(tq.Game.new(mode, 2, seed=1), ["2"]), Random(1)
    while not widget.game.is_over:
        view = widget.game.view("1")
        rare = [a for a in view.legal_actions() if not isinstance(a, tq.Place | tq.Discard)]
        is_daring = rare and dice.random() < 0.3
        click_in(widget, dice.choice(rare) if is_daring else tq.Navigator().choose(view))
    assert str(widget.game.outcome) in widget._markup


def test_legal_cells_are_priced_and_a_suggestion_comes_on_request():
    widget = TranquilityWidget(played(stacked(tq.Base(), "10 12 70-79"), "place 10 A1"))
    send(widget, press="choose place 12")
    assert re.findall('aria-label="([A-F]1, [^"]*)', widget._markup)[:2] == [
        "B1, pay 2",
        "C1, free",
    ]
    assert "Navigator" not in widget._markup
    send(widget, press="suggest")
    assert str(tq.Navigator().choose(widget.game.view())) in widget._markup


def test_no_hidden_card_reaches_the_browser():
    def sent(widget):
        return widget._markup, widget._draw_copy()

    one, other = (TranquilityWidget(stacked(tq.Base(), pile, "71-79")) for pile in ("61-69", "1-9"))
    for widget in one, other:
        for press in "suggest", "choose place 61":
            send(widget, press=press)
    assert sent(one) == sent(other)
    for widget, cards in (one, (61, 62)), (other, (1, 2)):
        send(widget, press="show")
        assert f"Card {cards[0]}" in widget._markup
        send(widget, press="suggest")
        for card in cards:
            click_in(widget, tq.Discard(card))
        send(widget, press="show", seat="0")
    assert sent(one) == sent(other)
    assert "Card" not in one._markup
