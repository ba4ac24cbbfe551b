import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from game.desktop import clipboard, dialogs
from solver.runtime.threads import in_background

# Stands in for the player: it says that it is open, and then waits to be given an answer.
TKINTER = """
import os, time
from pathlib import Path
from unittest.mock import Mock

def ask(**_):
    here = Path(__file__).parent
    (here / f"open-{os.getpid()}").touch()
    while not (here / "answer").exists():
        time.sleep(0.01)
    return (here / "answer").read_text("utf-8") or ()

Tk, filedialog = Mock(), Mock(askopenfilename=ask)
"""


@pytest.fixture
def desk(tmp_path, monkeypatch):
    (tmp_path / "tkinter.py").write_text(TKINTER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return tmp_path


def eventually(condition):
    deadline = time.monotonic() + 60  # only keeps a broken test from hanging
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


@pytest.mark.parametrize("kind", ["picture", "csv"])
@pytest.mark.parametrize(("answer", "path"), [("/a b/été.png", Path("/a b/été.png")), ("", None)])
def test_the_answer_comes_back(desk, kind, answer, path):
    (desk / "answer").write_text(answer, "utf-8")
    assert dialogs.choose_file("Choose", kind) == path


def test_only_one_is_open_at_a_time(desk):
    first = in_background(lambda: dialogs.choose_file("Choose", "picture"))
    eventually(lambda: list(desk.glob("open-*")))
    with pytest.raises(dialogs.DialogError, match="open already"):
        dialogs.choose_file("Choose", "csv")
    (desk / "answer").touch()
    assert first.result(60) is None


def test_without_tkinter_it_says_to_drop_the_file(desk):
    (desk / "tkinter.py").write_text("raise ImportError")
    with pytest.raises(dialogs.DialogError, match="Drop the file on the window"):
        dialogs.choose_file("Choose", "picture")


# The real chooser, which prints the names that it lists and is then cancelled.
LIST_THE_CHOOSER = """
import sys, tkinter
from pathlib import Path
from game.desktop import dialogs

class Tk(tkinter.Tk):
    def withdraw(self):
        self.after(10, self.look)

    def report_callback_exception(self, kind, error, trace):
        sys.exit(repr(error))

    def look(self):
        icons = ".__tk_filedialog.contents.icons.cHull.canvas"
        call = self.tk.call
        items = call("winfo", "exists", icons) and call(icons, "find", "withtag", "text")
        if not items:
            return self.after(10, self.look)
        print(*(call(icons, "itemcget", item, "-text") for item in items))
        self.eval(".__tk_filedialog.contents.f2.cancel invoke")

tkinter.Tk = Tk
dialogs.usual_folder = lambda _: Path(sys.argv[1])
dialogs._ask("Choose", "picture", "en")
"""


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
def test_tks_own_chooser_leaves_out_hidden_folders(tmp_path):
    pytest.importorskip("tkinter")
    for name in (".hidden", "shown"):
        (tmp_path / "photos" / name).mkdir(parents=True)
    words = ["xvfb-run", "-a", sys.executable, "-c", LIST_THE_CHOOSER, tmp_path / "photos"]
    assert subprocess.check_output(words, cwd=Path(__file__).parents[3]).split() == [b"shown"]


def test_it_ends_with_a_game_that_is_killed(desk):
    script = "from game.desktop import dialogs; dialogs.choose_file('Choose', 'csv')"
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[3]) as game:
        (mark,) = eventually(lambda: list(desk.glob("open-*")))
        child = psutil.Process(int(mark.name.removeprefix("open-")))
        game.kill()

    def ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(ended)


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("/home/a b.png\n", "/home/a b.png"),
        ("'/home/a b.png'", "/home/a b.png"),
        ('"C:\\Photos\\a.png"', "C:\\Photos\\a.png"),
        ("file:///home/%C3%A9%20b.png\r\nfile:///home/c.png\r\n", "/home/é b.png"),
        ("file://localhost/home/a.png", "/home/a.png"),
        ("file://nas/photos/cat.png", "//nas/photos/cat.png"),
        ("file:///home/a#1.png", "/home/a#1.png"),
        ("file:///home/why?%23.png", "/home/why?#.png"),
        ("x-special/nautilus-clipboard\ncopy\nfile:///home/a.png\n", "/home/a.png"),
        ("~/a.png", Path.home() / "a.png"),
        ("~nobody-at-all/a.png", None),
        ("/1 2/3 x/", None),
        ("// a board\n1 2\n3 0", None),
        ("ULDR", None),
        ("copy", None),
    ],
)
def test_a_pasted_path_is_known_by_its_form(text, path):
    assert clipboard.path_in(text) == (path and Path(path))
