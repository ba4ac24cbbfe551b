import os
import subprocess
import sys

import pytest

from solver.runtime import children
from tests.checks import ROOT


def setting(name):
    return os.environ[name].encode()


@pytest.mark.skipif(sys.platform == "win32", reason="its stand-in for the program is a script")
def test_a_frozen_program_starts_itself_and_no_failure_goes_uncaught(tmp_path, monkeypatch):
    program, uncaught = tmp_path / "slidewise", tmp_path / "uncaught"
    program.write_text(
        f"#!{sys.executable}\nimport sys\nsys.path.insert(0, {str(ROOT)!r})\n"
        f"sys.excepthook = lambda *_: open({str(uncaught)!r}, 'w')\nimport main\nmain.main()\n"
    )
    program.chmod(0o755)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    assert children.ask(os.fsencode, "answer") == b"answer"
    assert children.ask(setting, "PYINSTALLER_RESET_ENVIRONMENT") == b"1"
    with pytest.raises(ChildProcessError):
        children.ask(os.fsencode)
    assert not uncaught.exists()


ASK_ANOTHER_PROGRAM = """
import os, sys, main
from solver.cli import program

sys.frozen = {frozen}
os.environ["LD_LIBRARY_PATH"] = "/download"
program.run = lambda *_: os.system('echo "${{LD_LIBRARY_PATH-unset}}"')
main.main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this path")
@pytest.mark.parametrize(
    ("frozen", "original", "seen"),
    [(True, "/own", "/own"), (True, None, "unset"), (False, None, "/download")],
)
def test_other_programs_get_the_systems_library_path(frozen, original, seen, monkeypatch):
    monkeypatch.delenv("LD_LIBRARY_PATH_ORIG", raising=False)
    if original:
        monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", original)
    words = [sys.executable, "-c", ASK_ANOTHER_PROGRAM.format(frozen=frozen)]
    assert subprocess.check_output(words, cwd=ROOT, text=True) == f"{seen}\n"
