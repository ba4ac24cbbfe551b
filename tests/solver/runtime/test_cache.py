import shutil

from tests.checks import ROOT, run


def test_removing_the_cache_spares_every_file_that_it_did_not_write(data):
    shutil.copytree(ROOT / "tests" / "samples" / "v1", data)
    (data / "pattern-notes.txt").write_text("mine")
    before = {path: path.read_bytes() for path in data.rglob("*.*")}
    for name in ("pattern-0-c", "automaton-10", "code-any-size-0123456789abcdef"):
        (data / name).write_bytes(bytes(1000))
    assert "records.sqlite" not in run("tables", SLIDEWISE_CACHE_HOME=data.parent).stdout
    assert "Removed 3 kB" in run("tables", "--remove", SLIDEWISE_CACHE_HOME=data.parent).stdout
    assert {path: path.read_bytes() for path in data.rglob("*") if path.is_file()} == before
