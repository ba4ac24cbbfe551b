"""The `tables` command."""

from argparse import Namespace

from solver.cli.output import run_with_progress
from solver.patterns import resources, splits
from solver.runtime import cache
from solver.wording import memory


def command(arguments: Namespace) -> int:
    if arguments.remove:
        print(f"Removed {memory(resources.remove_all())} from {cache.folder()}")
        return 0
    if arguments.large:
        run_with_progress(
            lambda: resources.build_large(arguments.threads), lambda: resources.LARGE.stage
        )
    contents = cache.contents()
    print(f"Cache: {cache.folder()}")
    if not cache.is_writable():
        print("It cannot be written, so each run builds whatever is missing from it.")
    for name, size in contents.items():
        print(f"{memory(size):>8}  {name:<31} {_purpose(name)}")
    if not contents:
        print("It is empty. What a search needs is built when it is first needed.")
        return 0
    print(f"{memory(sum(contents.values())):>8}  in all")
    if splits.has_large():
        print("4×4 searches use the large 7-8 tables.")
    else:
        print("4×4 searches use the default 7-7-1 tables. --large builds faster ones.")
    return 0


def _purpose(name: str) -> str:
    if shape := splits.shape_in(name):
        return f"{'large ' * (name == splits.LARGE_FILE)}pattern table for {shape}"
    if name.startswith("slides-"):
        return "table for the fewest slides"
    return "move pruning" if name.startswith("automaton-") else "compiled searches"
