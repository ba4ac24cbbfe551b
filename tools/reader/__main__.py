"""Makes the picture reader's weights. docs/search.md gives the commands that made today's."""

import argparse
from pathlib import Path

from solver.pictures import finding, gaps, numbers, seams
from tools.reader.art import Art
from tools.reader.examples import write_examples
from tools.reader.paint import Materials
from tools.reader.puzzles import write_puzzles, write_samples


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.reader", description=__doc__)
    parser.add_argument(
        "step", choices=["draw", "finder", "numbers", "cut", "seams", "gaps", "samples"]
    )
    parser.add_argument("--materials", type=Path, help="unpacked packages of fonts and pictures")
    parser.add_argument("--examples", type=Path, required=True, help="where draw and cut write")
    parser.add_argument("--count", type=int, required=True, help="of screens, or of training steps")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.examples.mkdir(exist_ok=True)
    if options.step == "draw":
        write_examples(Materials(options.materials), options.examples, options.count, options.seed)
        return
    if options.step in ("cut", "samples"):
        art = Art(options.materials, held_out=options.step == "samples")
        write = write_puzzles if options.step == "cut" else write_samples
        write(art, options.examples, options.count, options.seed)
        return
    from tools.reader import train  # only this needs PyTorch

    network, loss = {
        "finder": (finding.FINDER, train.finder_loss),
        "numbers": (numbers.READER, train.numbers_loss),
        "seams": (seams.EDGES, train.seams_loss),
        "gaps": (gaps.GAPS, train.gaps_loss),
    }[options.step]
    train.train(network, loss(options.examples), options.count, options.seed)


main()
