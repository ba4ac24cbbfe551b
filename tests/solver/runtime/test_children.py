import os
import sys

import pytest

from solver.runtime import children
from tests.checks import ROOT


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
    with pytest.raises(ChildProcessError):
        children.ask(os.fsencode)
    assert not uncaught.exists()
