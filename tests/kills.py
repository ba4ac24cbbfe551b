"""Kills a playing game at random moments, and checks that nothing it had written is lost.

python -m tests.kills [KILLS] [SEED]
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import closing
from pathlib import Path
from random import Random

from game.main_session import MainSession
from game.rules.elsewhere import game_from_elsewhere
from game.rules.endless import fresh_game
from game.rules.journey import levels
from game.rules.levels import another_like, level_game
from game.rules.modes import MODES
from game.storage.records.schema import VERSION
from game.storage.storage import Storage
from solver.board import Size
from solver.engines import Request
from solver.runner import run
from solver.tiles.puzzle import as_ordinary
from solver.trays.text import one_line
from tests.checks import ROOT

LEVELS = ("poland", "star", "corridor", "first-train", "the-elbow", "give-way")
OLD_GAMES = 3000  # enough that a kill can land in the migration


def play(folder):
    """Goes on with whatever was saved, and prints each id once its win is on the disk."""
    print("ready", flush=True)
    session, random = MainSession(Storage(folder), time.monotonic), Random()
    while True:
        game = session.game
        method = "human" if as_ordinary(game.remaining) else "bfs"
        for cell in run(Request(game.remaining, method)).path[1:]:
            session.make_moves([cell])
            session.update()
            time.sleep(0.002)
        if game.outcome:
            session.storage.saves.earlier(0).result()
            print(game.id, flush=True)
            mode = MODES[random.choice(["classic", "relay", "marathon"])]
            session.dealer.new_game(Size(3, 3), mode, boards=3)
            while session.dealer.busy:  # a shuffle of a chosen difficulty is searched for
                session.update()
                time.sleep(0.002)
            if random.random() < 0.4:
                level = levels()[random.choice(LEVELS)]
                session.begin(random.choice([level_game(level), another_like(level, 1)]))
            elif random.random() < 0.4:
                tray = levels()["give-way"].puzzle.start
                session.my_puzzles.add([one_line(tray)] * random.randint(1, 99))
                session.begin(fresh_game("traffic", "easy", tray, levels()["give-way"].par))
            elif random.random() < 0.3:  # as following a screenshot begins it
                session.begin(game_from_elsewhere(session.game.puzzle, ()))
                session.game.following = True


def old_release(folder, version):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "tests" / "samples" / f"v{version}", folder)
    with closing(sqlite3.connect(folder / "records.sqlite")) as database, database:
        _, _, *rest = database.execute("SELECT * FROM games").fetchone()
        rows = [(None, f"{n:032x}", *rest) for n in range(OLD_GAMES)]
        database.executemany(f"INSERT INTO games VALUES ({', '.join('?' * len(rows[0]))})", rows)
        kept = "SELECT id FROM games" + (" WHERE NOT deleted" if version > 1 else "")
        return {id for (id,) in database.execute(kept)}


def migration_has_begun(folder):
    """Its first step is to write a copy of the old database."""
    return any(folder.glob("*records.sqlite.v*"))


def kill_often(kills, random, folder):
    wins, unmigrated, expected = 0, 0, set()
    for number in range(kills):
        migrating = number % 4 == 0
        version = number // 4 % 4 + 1
        expected = old_release(folder, version) if migrating else expected
        words = [sys.executable, "-m", "tests.kills", "play", folder]
        with subprocess.Popen(words, cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
            child.stdout.readline()
            is_old = migrating and version < VERSION
            while is_old and not migration_has_begun(folder) and child.poll() is None:
                time.sleep(0.001)
            time.sleep(random.uniform(0, 0.04 if is_old else 0.8))
            assert child.poll() is None, "the game ended by itself"
            child.kill()
            won = set(child.stdout.read().split())
        with closing(sqlite3.connect(folder / "records.sqlite")) as database:
            unmigrated += database.execute("PRAGMA user_version").fetchone() < (VERSION,)
        storage, wins, expected = Storage(folder), wins + len(won), expected | won
        assert storage.saves.load()
        kept = storage.records.everything().result() + storage.records.levels().result()
        assert expected <= {record.id for record in kept}
        storage.own_puzzles.all().result()
        assert storage.notices.current is None, storage.notices.current
        storage.close()
    print(f"{kills} kills, {unmigrated} of them inside the migration: {wins} wins, none lost")


if __name__ == "__main__":
    if sys.argv[1:2] == ["play"]:
        try:
            play(Path(sys.argv[2]))
        except Exception:
            traceback.print_exc()
            os._exit(1)  # a usual exit is so slow that the kill would hide the error
    kills, seed = map(int, [*sys.argv[1:], *["100", "0"][len(sys.argv) - 1 :]])
    with tempfile.TemporaryDirectory() as home:
        os.environ["SLIDEWISE_CACHE_HOME"] = home
        kill_often(kills, Random(seed), Path(home) / "data")
