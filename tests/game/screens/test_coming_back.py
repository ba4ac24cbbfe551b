"""Fresh starts, the level of the day, help short of a hint, and what a win gives."""

from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.coaching.course import BY_ID
from game.coaching.detour import moves_on_the_way
from game.rules.journey import Attempt, Milestone, chapters, levels, milestone_between
from game.rules.levels import another_like, daily_level_game
from game.storage import codec
from game.ui.board.signs import PAINTS
from solver.engines import Request
from solver.runner import run as search
from solver.runtime.threads import Stop
from tests.checks import exhaustive

MONDAY = date(2027, 3, 1)
SOME = ["rim", "japan", "courtyard", "express", "after-you", "the-side-street", "zigzag"]


def distance(puzzle):
    return search(Request(puzzle, many=True)).moves


@pytest.mark.parametrize("ids", [SOME, exhaustive(list(levels()))], ids=["some", "all"])
def test_another_like_it_has_the_same_pieces_goal_and_par(ids):
    for level in map(levels().get, ids):
        game = another_like(level, 7)
        assert game.puzzle == another_like(level, 7).puzzle
        assert distance(game.puzzle) == game.origin.level.par == level.par, level.id
        assert game.puzzle != level.puzzle or level.id not in SOME
        stored = codec.encode(game, 0)
        assert codec.decode(stored).puzzle == game.puzzle


def test_a_seed_gives_a_level_another_start_that_resumes_and_earns_the_map_nothing(launch):
    player = launch("--level", "japan", "--seed", "3")
    start = player.game.board
    assert start == another_like(levels()["japan"], 3).board != levels()["japan"].puzzle.start
    player.quit()
    player = launch()
    player.press("r")
    assert player.game.board == start
    player.win()
    assert ("shortest way!" in player.text, player.session.keeper.progress) == (True, {})
    player.click("Another like it")
    player.settle()
    assert (player.level.id, player.game.board != start) == ("japan", True)


def test_a_level_with_only_one_start_says_so(launch):
    player = launch("--level", "halfway-round")
    player.win()
    player.click("Another like it")
    player.settle()
    assert "no other start with the same par" in player.text


def test_the_level_of_the_day_changes_kind_and_grows_harder():
    week = [daily_level_game(MONDAY + timedelta(day)) for day in range(7)]
    pars = [distance(game.puzzle) for game in week]
    assert pars == [game.origin.level.par for game in week] == sorted(set(pars))
    assert len({game.origin.level.chapter for game in week}) == 7
    assert week[0].puzzle != daily_level_game(MONDAY + timedelta(7)).puzzle


def test_the_level_of_the_day_waits_keeps_the_streak_and_moves_with_the_export(
    launch, tmp_path, today
):
    player = launch()
    player.press("j")
    player.click("Play the level")
    player.settle()
    player.press("h", "h")
    player.until(lambda: player.game.history.moves)
    player.press("j", "return")
    assert player.game.board.size == (4, 4)
    player.press("j")
    player.click("Play the level")
    player.settle()
    assert (player.game.origin.day, player.game.history.moves) == (today, 1)
    player.win()
    export = player.exported(tmp_path / "all.csv")
    player = launch()
    player.press("t")
    player.drop(export)
    player.press("j")
    player.until(lambda: "1 day in a row" in player.text)
    assert player.session.storage.records.dailies().result() == {}


@given(st.integers(0, 10**6))
def test_the_detour_is_the_first_move_that_comes_no_nearer(seed):
    random = Random(seed)
    level = levels()[random.choice(["rim", "austria", "noon"])]
    puzzle = level.puzzle
    path = list(search(Request(puzzle, many=True)).path[: random.randint(1, level.par)])
    for _ in range(random.randint(0, 6)):
        path.append(random.choice(puzzle.neighbours()[path[-1]]))
    boards = [puzzle.after(puzzle.start, path[1 : n + 1]) for n in range(len(path))]
    right = [distance(puzzle.starting_at(b)) == level.par - n for n, b in enumerate(boards)]
    assert moves_on_the_way(puzzle, path, level.par, Stop()) == [*right, False].index(False) - 1


def stray(player, right):
    """That many right moves, and then one more, which is taken back by sliding."""
    path = search(Request(player.game.puzzle)).path
    player.click(*path[1 : right + 1], path[right - 1])


@pytest.mark.parametrize("key", "ulv")
def test_in_a_level_the_coachs_keys_find_the_detour_and_one_click_goes_back(launch, key):
    player = launch("--level", "japan")
    assert "Two need 14 or fewer." in player.text
    player.press(key)
    assert "Make some moves" in player.text
    stray(player, 5)
    player.press(key)
    player.settle()
    assert "You left the shortest way at move 6." in player.text
    player.click("Go back there")
    assert (player.game.history.moves, "still on a shortest way" in player.text) == (5, True)
    player.win()
    assert player.session.keeper.progress["japan"].stars == 3


def test_after_a_win_short_of_par_the_detour_shows_and_is_played_on_from(launch):
    player = launch("--level", "japan")
    stray(player, 3)
    player.win()
    player.settle()
    assert "You left the shortest way at move 4." in player.text
    player.click("Go back there")
    player.win()
    assert player.session.keeper.progress["japan"] == (3, False, 10)


@pytest.mark.parametrize(("id", "homes"), [("courtyard", [12]), ("stepping-stones", [0, 1, 14])])
def test_blocks_do_not_hide_the_targets(id, homes):
    level = levels()[id]
    assert list(level.puzzle.unfilled_homes(level.puzzle.start)) == homes


def test_a_flag_completes_itself_with_no_hole_and_no_symbols(launch):
    player = launch("--level", "poland")
    player.win()
    player.frame(3)
    player.frame(3)
    seen = [player.app.ui.surface.get_at(player.cell(cell))[:3] for cell in range(6)]
    assert seen == [PAINTS["w"][0]] * 3 + [PAINTS["r"][0]] * 3
    for level in levels().values():
        assert "." not in level.whole or not set(level.signs) & set(PAINTS), level.id


def test_each_milestone_is_reached_once():
    level = levels()["japan"]
    flags = [each.id for each in chapters()[3].levels]

    def reached(ids, others, before, after):
        progress = {id: Attempt(others, False, 9) for id in ids if id != level.id}
        was = progress | ({level.id: Attempt(before, False, 9)} if before else {})
        return milestone_between(was, progress | {level.id: Attempt(after, False, 9)}, level)

    assert reached(flags[:-1], 3, 0, 3) is None
    assert reached(flags, 1, 0, 1) is Milestone.CHAPTER
    assert reached(flags, 1, 1, 3) is None
    assert reached(flags, 3, 2, 3) is Milestone.CHAPTERS_STARS
    assert reached(levels(), 2, 0, 1) is Milestone.JOURNEY
    assert reached(levels(), 3, 2, 3) is Milestone.ALL_STARS


def test_the_end_of_the_journey_is_an_event_and_records_show_its_stars(launch):
    player = launch("--level", "one-slide")
    player.settle()
    player.session.keeper.progress |= {id: Attempt(3, False, 1) for id in list(levels())[1:]}
    player.win()
    player.press("return")
    assert "Every star! ★ 432 / 432" in player.text
    player.press("t")
    player.settle()
    assert ("★ 432 / 432" in player.text, "–" in player.text) == (True, False)


@given(st.integers(0, 10**6))
def test_lesson_two_brings_a_tile_to_its_home(seed):
    exercise = BY_ID["circling"].deal(Random(seed))
    step = exercise.plan(exercise.puzzle.start)
    assert step.targets == (step.tiles[0] - 1,)


def test_only_a_new_player_gets_colours_by_rows(launch, data):
    player = launch()
    assert (player.session.settings.colours, "GOAL" in player.text) == ("rows", True)
    player.quit()
    (data / "settings.json").write_text('{"version": 3}')
    assert launch().session.settings.colours == "fringe"


def test_a_level_that_was_left_goes_on_from_the_map_but_a_retried_one_does_not(launch):
    player = launch("--level", "japan")
    player.press("left", "down")
    for expected in (2, 0):
        player.press("m")
        player.click("poland")
        player.press("m")
        player.click("japan")
        player.settle()
        assert player.game.history.moves == expected
        player.press("r")


def test_the_sun_of_japan_is_round(launch):
    player = launch("--level", "japan")
    player.win()
    player.frame(3)
    player.frame(3)
    above, beside = (player.pixel("Board", *at) for at in ((0.5, 0.27), (0.27, 0.4)))
    seen = [player.app.ui.surface.get_at(pixel)[:3] for pixel in (above, beside)]
    assert seen == [PAINTS["r"][0], PAINTS["w"][0]]


def test_a_big_piece_that_is_halfway_has_not_left_the_shortest_way(launch):
    player = launch("--level", "make-way")
    player.press("tab", "tab", "left", "shift+tab", "down")
    player.settle()
    assert (player.game.history.moves, "still on a shortest way" in player.text) == (2, True)
    player.press("tab", "up")
    player.settle()
    assert "You left the shortest way at move 2." in player.text
