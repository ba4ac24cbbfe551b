from random import Random

import pytest

from game.background import BackgroundTasks
from game.coaching.course import BY_ID, LESSONS
from game.coaching.review import stages_of, weakest
from game.coaching.tutor import Help
from game.notices import Notices
from game.rules.game import Game, Mark
from game.session import Session
from game.settings import Settings
from solver import solve
from solver.board import Size, follow, neighbours
from solver.methods.human import Technique, bring
from solver.notation import read_puzzle
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled
from tests.checks import KORF_1, exhaustive

TOP_ROW_DONE = "1 2 3 4/0 9 6 8/5 10 7 11/13 14 15 12"


def tutored(puzzle, plan=None):
    session = Session(Game(puzzle), Settings(), BackgroundTasks(Notices()), lambda: 0)
    session.guide(True, Help.FULL, plan)
    game = session.game
    session.tutor.click = lambda cell: session.make_moves(puzzle.cells_to(game.board, cell))
    session.tutor.take_back = session.take_step_back
    return session.tutor


def learn(tutor, random, slips):
    """Slides whichever tile is marked, but now and then any other."""
    game = tutor.game
    while tutor.step:
        assert game.history.total_moves < 3000
        others = set(neighbours(game.board.size)[game.board.blank]) - {tutor.next_cell}
        tutor.click(random.choice(sorted(others)) if random.random() < slips else tutor.next_cell)


@pytest.mark.parametrize("slips", [0, 0.2])
@pytest.mark.parametrize("rounds", [3, exhaustive(20)])
def test_a_learner_who_follows_the_marks_finishes_every_board(slips, rounds):
    random = Random(slips)
    for size in rounds * ([(4, 4)] * 15 + [(3, 3)] * 32 + [(5, 5), (2, 5), (6, 3)]):
        goal = preset(Size(*size), random.choice(["blank-last"] * 8 + ["blank-first", "spiral"]))
        tutor = tutored(TilePuzzle(shuffled(goal, random), goal))
        learn(tutor, random, slips)
        assert tutor.game.solved


def test_it_keeps_to_its_plan_while_the_player_follows_it():
    tutor = tutored(read_puzzle(KORF_1))
    learn(tutor, Random(0), 0)
    assert tutor.game.history.full_path == solve(KORF_1, method="human").blank_path


@pytest.mark.parametrize("slips", [exhaustive(0), 0.2])
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_every_lesson_can_be_finished(lesson, slips):
    for seed in range(10):
        tutor = tutored(*lesson.deal(Random(seed)))
        learn(tutor, Random(seed), slips)
        assert tutor.game.history.total_moves >= 3


@pytest.mark.exhaustive
def test_each_practice_board_needs_its_technique():
    for seed in range(20):
        boards = {id: each.deal(Random(seed)).puzzle.start for id, each in BY_ID.items()}
        assert boards["first-tiles"].tiles[0] != 1
        for id in ("last-two", "trapped"):
            assert boards[id].tiles[:2] == (1, 2) and boards[id].tiles[2:4] != (3, 4)
        # With 3 where it is, 4 cannot reach the cell under it.
        assert (boards["trapped"].tiles[3], bring(boards["trapped"], [4], [7], {0, 1, 3})) == (
            3,
            (),
        )
        assert boards["last-rows"].tiles[:8] == tuple(range(1, 9))
        assert boards["last-rows"].tiles[8::4] != (9, 13)
        assert {t for c, t in enumerate(boards["final-turn"].tiles, 1) if t != c} <= {0, 11, 12, 15}
        circling = BY_ID["circling"].deal(Random(seed))
        assert len(circling.plan(circling.puzzle.start).path) > 6  # three cells, going round


def test_wandering_is_no_error_but_breaking_a_row_can_be_undone():
    tutor = tutored(read_puzzle(TOP_ROW_DONE))
    tutor.click(6)
    assert (tutor.broken, tutor.step.tiles) == (False, (5,))
    intact = tutor.game.board
    tutor.click(2)
    tutor.click(1)
    assert (tutor.broken, tutor.next_cell) == (True, 2)
    tutor.take_back()
    assert (tutor.broken, tutor.game.board, tutor.placed) == (False, intact, [1, 2, 3, 4])


def test_guide_me_shows_one_step_which_can_be_taken_back(launch):
    player = launch("--board", KORF_1)
    start = player.game.board
    player.click("Need help?", "Guide me")
    assert ("Bring 1 home." in player.text, Mark.GUIDED in player.game.marks) == (True, True)
    path = player.session.tutor.step.path
    player.click("Show me")
    player.until(lambda: "Bring 2 home." in player.text, 0.3)
    player.frame(9)
    assert player.game.board == follow(start, path[1:])
    player.click("Let me try")
    assert (player.game.board, "Bring 1 home." in player.text) == (start, True)
    player.session.choose("picture", "dusk")
    player.until(lambda: "the bright tile" in player.text)


@pytest.mark.exhaustive
def test_the_whole_course_on_the_screen_and_its_progress_is_kept(launch):
    player = launch()
    assert "New to this?" in player.text
    player.click("Home", "Learn", "Start")
    for lesson in LESSONS:
        screen = player.app.screens.screen
        assert screen.lesson is lesson
        player.until(lambda: "all there is to it" in player.text, 3)
        for _ in lesson.rounds:
            player.press("space")
            while screen.tutor.step:
                player.until(lambda tutor=screen.tutor: tutor.next_cell is not None, 3)
                player.click(player.cell(screen.tutor.next_cell, screen.tutor.game.board.size))
        assert "Lesson learned!" in player.text
        player.press("space")
    player.quit()
    assert launch().session.settings.learned == list(BY_ID)


@pytest.mark.exhaustive
def test_a_review_splits_a_game_by_stage_and_finds_the_weakest(launch):
    player = launch("--board", KORF_1)
    player.press("u")
    tutor, dithered = player.session.tutor, False
    while tutor.step:
        if tutor.step.technique is Technique.LAST and not dithered:
            dithered = True
            player.frame(10)
            player.click(tutor.next_cell)
            player.press("z")
        player.until(lambda: tutor.next_cell is not None, 3)
        player.click(tutor.next_cell)
    stages = stages_of(player.game)
    assert [stage.moves - stage.method_moves for stage in stages] == [0, 0, 0, 2]
    assert sum(stage.seconds for stage in stages) == pytest.approx(
        player.game.clock.banked, abs=0.01
    )
    assert weakest(stages).lesson == "final-turn"
    player.press("v")
    player.settle()
    player.click("By stage", "Practise: The last three tiles")
    assert "LESSON 8 OF 10" in player.text


@pytest.mark.parametrize(
    ("board", "is_named"), [("1 2 3/4 5 6/7 0 8", True), ("1 5 2/4 3 0/7 8 6", False)]
)
def test_only_a_tiles_home_is_called_where_it_goes(launch, board, is_named):
    player = launch("--board", board)
    player.session.guide(True, plan=BY_ID["sliding"].deal(Random(0)).plan)
    player.press("f9")
    assert ("goes here" in player.text) == is_named
