"""Makes the picture reader's weights."""

# These commands made the four files in `solver/pictures/`, which are written in place every 400
# steps. They need PyTorch 2.13 and Debian 12. The shipped finder is from step 9,200 of its run, and
# the reader from step 10,800. One picture in ten is held out, and the last line cuts puzzles from
# those, for the benchmark.
#
#   for list in materials art; do
#     mkdir -p $list
#     for package in $(grep -v '^#' tools/reader/$list.txt); do
#       apt-get download $package && dpkg -x ${package}_*.deb $list/$package && rm ${package}_*.deb
#     done
#   done
#   screens="python -m tools.reader --materials materials --examples screens"
#   $screens draw --count 12000 --seed 1
#   $screens draw --count 12000 --seed 2
#   $screens finder --count 16000
#   $screens numbers --count 16000
#   puzzles="python -m tools.reader --materials art --examples puzzles"
#   $puzzles cut --count 18000 --seed 1
#   $puzzles cut --count 18000 --seed 2
#   $puzzles gaps --count 14000
#   $puzzles seams --count 24000
#   python -m tools.reader samples --materials art --examples samples --count 300 --seed 8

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
