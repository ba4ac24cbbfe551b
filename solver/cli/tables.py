"""The `tables` command."""

from argparse import Namespace

from solver import compiled
from solver.cli.output import run_with_progress
from solver.language import tr
from solver.runtime import cache
from solver.wording import memory


def command(arguments: Namespace) -> int:
    if arguments.remove:
        print(
            tr(
                "Removed {amount} from {folder}",
                amount=memory(compiled.remove_all()),
                folder=cache.folder(),
            )
        )
        return 0
    if arguments.large:
        run_with_progress(
            lambda: compiled.build_large(arguments.threads), lambda: compiled.LARGE.activity
        )
    contents = cache.contents()
    print(tr("Cache: {folder}", folder=cache.folder()))
    if not cache.is_writable():
        print(tr("It cannot be written, so each run builds whatever is missing from it."))
    for name, size in contents.items():
        print(f"{memory(size):>8}  {name:<31} {_purpose(name)}")
    if not contents:
        print(tr("It is empty. What a search needs is built when it is first needed."))
        return 0
    print(f"{memory(sum(contents.values())):>8} ", tr("in all"))
    if compiled.has_large():
        print(tr("4×4 searches use the large 7-8 tables."))
    else:
        print(tr("4×4 searches use the default 7-7-1 tables. --large builds faster ones."))
    return 0


def _purpose(name: str) -> str:
    if shape := compiled.shape_in(name):
        if name == compiled.LARGE_FILE:
            return tr("large pattern table for {shape}", shape=shape)
        return tr("pattern table for {shape}", shape=shape)
    if name.startswith("small-"):
        return tr("small pattern table")
    if name.startswith("slides-"):
        return tr("table for the fewest slides")
    return tr("move pruning") if name.startswith("automaton-") else tr("compiled searches")
