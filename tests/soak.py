"""A long run of random input, printing memory and threads as it goes. Linux only.

python -m tests.soak [EVENTS] [SEED]
"""

import os
import re
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path
from random import Random

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

from game.rules.journey import levels
from game.rules.modes import MODES
from solver.cli.program import leave
from solver.compiled.patterns.resources import _held
from tests.game.test_random_use import BINDINGS, KEYS, PASTES, SIZES, RandomUse


def soak(events, random):
    use = RandomUse()

    def place():
        return random.random(), random.random()

    steps = {
        lambda: use.press([random.choice(KEYS)]): 60,
        lambda: use.click(
            random.random(), place(), place(), random.sample(KEYS, random.random() < 0.2)
        ): 25,
        lambda: use.point_and_scroll(place(), random.randint(-2, 2)): 6,
        lambda: use.paste(random.choice(PASTES)): 2,
        lambda: use.resize(random.choice(SIZES)): 1,
        lambda: use.wait(random.choice([0.05, 0.7, 3])): 5,
        use.save_and_load: 1,
        lambda: use.drop_a_picture(random.random() < 0.5): 0.3,
        use.solve_by_hand: 0.5,
        lambda: use.start_a_mode(random.choice(sorted(MODES)), random.randint(2, 4)): 0.5,
        lambda: use.start_a_level(random.choice(list(levels()))): 0.5,
        lambda: use.watch_another_game(random): 0.1,
        lambda: use.change_the_pace(random.random() < 0.2): 0.2,
        lambda: use.rebind(random.choice(BINDINGS)): 0.3,
    }
    seen = Counter()
    for event in range(1, events + 1):
        random.choices(list(steps), list(steps.values()))[0]()
        use.the_board_is_legal_and_the_drawing_settles_on_it()
        seen[type(use.player.app.screens.screen).__name__] += 1
        if event % (events // 20) == 0:
            memory = int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1])
            tables = sum(_held.values()) // 10**6
            print(
                f"{event:7} events {memory // 1000:4} MB, with {tables:3} of tables,",
                f"{sys.getallocatedblocks():9} Python blocks {threading.active_count():2} threads",
                flush=True,
            )
    use.teardown()
    print(f"{len(use.finished)} games finished, none lost. Events by screen: {dict(seen)}")


if __name__ == "__main__":
    events, seed = map(int, [*sys.argv[1:], *["200000", "0"][len(sys.argv) - 1 :]])
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("SLIDEWISE_CACHE_HOME", home)
        soak(events, Random(seed))
    leave(0)
