import errno
from pathlib import Path

import pytest

import hexpipes as hp
from hexpipes.bots import Expert

RULES = hp.Rules(placement=hp.Contiguous())
COMMAND = "learn", "mine.npz", "--placement", "contiguous", "--effort", "0.0001"


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something between the command's first checks and its save."""

    def arrange(event):
        def learn_and_then(*arguments, **options):
            event()
            return learn(*arguments, **options)

        monkeypatch.setattr(Expert, "learn", learn_and_then)

    learn = Expert.learn
    return arrange


def test_a_file_that_appears_while_it_learns_is_kept_and_so_is_the_expert(hexpipes, meanwhile):
    meanwhile(lambda: Path("mine.npz").write_text("another run's"))
    status, _, errors = hexpipes(*COMMAND)
    assert (status, Path("mine.npz").read_text()) == (1, "another run's")
    assert Expert.load(errors.split()[-1], RULES).knows(RULES)


def test_an_expert_outlives_its_folder(hexpipes, meanwhile):
    Path("gone").mkdir()
    meanwhile(Path("gone").rmdir)
    status, _, errors = hexpipes("learn", "gone/mine.npz", *COMMAND[2:], "--replace")
    assert status == 1
    assert Expert.load(errors.split()[-1], RULES).knows(RULES)


def test_when_no_usual_place_will_do_it_asks(hexpipes, monkeypatch):
    def save_only_to_the_stick(expert, path):
        if "stick" not in Path(path).name:
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        save(expert, path)

    save = Expert.save
    monkeypatch.setattr(Expert, "save", save_only_to_the_stick)
    monkeypatch.setattr("builtins.input", lambda prompt: "stick.npz")
    assert "No space left" in hexpipes(*COMMAND)[2]
    assert [path.name for path in Path().iterdir()] == ["stick.npz"]
    assert Expert.load("stick.npz", RULES).knows(RULES)
