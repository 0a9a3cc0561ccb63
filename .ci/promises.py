"""What each install can do, and what it asks for instead. ``test_installs.py`` runs one by name."""

import sys
from contextlib import contextmanager, redirect_stderr
from importlib import import_module
from importlib.util import find_spec
from io import StringIO

import hexpipes as hp
from hexpipes.cli import main

PLAYED = "578 528 564 / 978 928 968 924 / 573 523 568 524 574 / 923 963 128 974 / 164 123 178"
COLUMN = hp.Rules(hp.Shape([(0, 0), (0, 1), (0, 2)]))
PENALTY = hp.Rules(COLUMN.shape, scoring=hp.Pipes() + -2 * hp.Pipes().on(["A1", "A2"]))


@contextmanager
def asks_for(extra):
    message = "nothing was missing"
    try:
        yield
    except ImportError as error:
        message = str(error)
    assert f'pip install "hexpipes[{extra}]"' in message, message


def core():
    from hexpipes import tranquility, turns
    from hexpipes.bots import Heuristic

    assert main(["score", PLAYED]) == 0
    assert Heuristic().choose(hp.Game.new().view()) in hp.STANDARD.shape
    assert isinstance(turns.Planner().choose(turns.Game.new().view()), turns.Place)
    assert not tranquility.Game.new(players=2).is_over
    assert "The tiles" in COLUMN.to_printable()
    with asks_for("png"):
        hp.STANDARD_TILES.to_png()
    for module, extra in {
        "analysis": "bots",
        "bots.expert": "bots",
        "envs": "envs",
        "testing": "hypothesis",
        "widget": "notebook",
    }.items():
        with asks_for(extra):
            import_module(f"hexpipes.{module}")
    for command, extra in {"study": "analysis", "learn": "learn", "solve": "bots"}.items():
        with redirect_stderr(StringIO()) as message:
            assert main([command]) != 0
        assert f'pip install "hexpipes[{extra}]"' in message.getvalue(), message.getvalue()


def numpy():
    from hexpipes import analysis
    from hexpipes.bots import Heuristic

    assert not find_spec("numba")
    assert not find_spec("ortools")
    assert main(["solve", PLAYED]) == 0
    assert analysis.best_board(PLAYED).total == 275
    assert analysis.best_board(rules=COLUMN).proven
    assert len(analysis.best_boards()) == 16
    assert analysis.simulate(Heuristic(), 10, seed=1).mean > 100
    with asks_for("analysis"):
        analysis.best_board(rules=PENALTY)
    with asks_for("analysis"):
        analysis.best_totals([range(19)])
    with asks_for("analysis"):
        analysis.score_many([range(19)])
    with asks_for("analysis"):
        analysis.study(COLUMN)


def bots():
    from hexpipes.bots import Expert, review

    numpy()
    game = hp.Game.new(seed=1)
    while not game.is_over:
        game = game.place(Expert().choose(game.view()))
    assert len(review(game).moves) == 19
    with asks_for("learn"):
        Expert.learn(COLUMN)


def learn():
    from hexpipes.analysis import best_board
    from hexpipes.bots import Expert

    assert Expert.learn(COLUMN, effort=0.01).knows(COLUMN)
    with asks_for("analysis"):
        best_board(rules=PENALTY)


def analysis():
    from hexpipes import analysis

    assert analysis.best_board(rules=PENALTY).proven
    assert analysis.best_totals([range(19)]).tolist() == [204]
    assert analysis.score_many([range(19)]).tolist() == [27]
    assert "Best" in str(analysis.study(effort=0.001))


def notebook():
    from hexpipes.bots import Expert
    from hexpipes.screens.game import GameScreen
    from hexpipes.widget import BoardEditor, GameWidget, TableEditor, TranquilityWidget

    numpy()
    assert all([BoardEditor(), GameWidget(), TableEditor(2), TranquilityWidget()])
    for rules, answer in (hp.STANDARD, "total to expect"), (COLUMN, "hexpipes[learn]"):
        screen = GameScreen(hp.Game.new(rules), None, Expert)
        screen.handle({"press": "hints"})
        assert answer in screen.draw().below


def envs():
    import gymnasium

    from hexpipes import envs

    env = envs.SoloEnv()
    env.reset(seed=1)
    assert isinstance(env, gymnasium.Env)
    assert len(env.step(0)) == 5


def excel():
    from openpyxl import Workbook

    book = Workbook()
    for row in ["Date", "Ann", "Bob"], ["Jan 5", 150, 160]:
        book.active.append(row)
    book.save("club.xlsx")
    assert hp.Scorebook.read("club.xlsx")["Jan 5"].winners == ("Bob",)


def png():
    assert main(["score", PLAYED, "--png", "board.png"]) == 0
    assert hp.Board.parse(PLAYED).to_png().startswith(b"\x89PNG")


def hypothesis():
    from hypothesis import find

    from hexpipes import testing

    assert find(testing.boards(), lambda board: board.tiles)


def everything():
    from hexpipes.analysis import best_board, study
    from hexpipes.widget import GameWidget

    assert best_board(rules=PENALTY).proven
    assert callable(study)
    assert GameWidget()
    envs()
    excel()
    png()
    hypothesis()


if __name__ == "__main__":
    globals()["everything" if sys.argv[1] == "all" else sys.argv[1]]()
