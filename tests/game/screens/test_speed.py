import csv
import shutil

import pygame
import pytest

import solver
from game.commands import REBINDABLE, clashes, keys_of
from game.rules.game import Ending, Mark
from solver.board import Size
from solver.tiles.paths import from_directions, straight_slides, to_directions
from tests.checks import HARDEST_3X3, ROOT, exhaustive, objects, run

NEAR = "1 2 3/4 5 6/0 7 8"
BEGUN = ["left", "right", "up", "down"]


def stored(player):
    player.settle()
    return [record.exported() for record in player.session.storage.records.everything().result()]


def test_a_session_in_the_focus_view(launch):
    player = launch("--size", "3")
    player.press("k")
    for _ in range(4):
        player.win()
        assert "Row 1" in player.text
        player.press("n")
    player.press(*BEGUN, "n")
    *times, abandoned = stored(player)
    middle = sorted(game["seconds"] for game in times)[1:]
    player.settle()
    assert (abandoned["dnf"], f"AO5 {sum(middle) / 3:.3f}"[:-1] in player.text) == (True, True)
    assert all(sum(game["splits"]) == pytest.approx(game["seconds"], abs=0.01) for game in times)
    player.press(*BEGUN, "r")
    player.until(lambda: "AO5 DNF" in player.text)
    player.click("Solve 6", "Delete")
    assert len(stored(player)) == 5
    player.click("Undo delete")
    assert len(stored(player)) == 6
    player.click("Solve 1", "Retry, unranked")
    assert (str(player.game.board), player.game.marks) == (times[0]["start"], {Mark.RESTARTED})
    player.click("New session")
    player.until(lambda: "AO5 –" in player.text)
    player.win()
    player.press("t")
    player.until(lambda: "7 games played" in player.text)
    player.settle()
    player.click("Session")
    player.click(
        tuple(round(v * player.app.ui.scale) for v in player.app.ui.hotspots[-1].box.centre)
    )
    player.until(lambda: "6 games played" in player.text)


def test_the_distance_costs_no_record_where_it_is_not_shown(launch):
    player = launch("--size", "3")
    player.press("l")
    assert "No record is set while the distance shows." in player.text
    player.press("k", "n")
    player.win()
    assert stored(player)[-1]["marks"] == ""


@pytest.mark.parametrize("keys", [exhaustive("n"), "kn"])
def test_a_best_average_is_announced_beside_any_other_best(launch, keys):
    player = launch("--size", "3")
    player.press(*keys)
    announced = []
    for pace in (5000, 5000, 5000, 20, 20, 0.5, 9000, 9000, 9000):
        player.press("n")
        player.win(pace)
        player.press(*"n" * ("k" in keys))  # in the focus view it outlasts the next scramble
        announced.append("New best average of 5!" in player.text)
        assert pace != 0.5 or "New best time!" in player.text
    assert announced[:6] + announced[-1:] == [False] * 4 + [True, True, False]


@pytest.mark.parametrize(
    ("mode", "sides"), [("relay", [4, 3, 2]), exhaustive("marathon", [3] * 10)]
)
def test_a_run_survives_a_kill_and_has_a_split_for_each_board(launch, mode, sides):
    player = launch("--mode", mode, "--size", str(sides[0]))
    player.win()
    player.frame(1)
    player.flush()
    player = launch()  # the first is never closed
    for side in sides[1:]:
        assert player.title.startswith(f"Slidewise {side}×{side}")
        player.win()
    (game,) = stored(player)
    assert (game["mode"], len(game["splits"]), game["width"]) == (mode, len(sides), sides[0])
    assert sum(game["splits"]) == pytest.approx(game["seconds"], abs=0.01)
    player.press("n")
    assert [puzzle.size.width for puzzle in player.game.puzzles] == sides


def test_the_start_button_names_a_relays_first_board(launch):
    player = launch()
    player.press("g")
    player.click("Size 5×3", "Relay", "Start 3×3")
    assert player.game.name == "Relay 3×3"


def test_the_next_board_of_a_run_takes_the_very_next_key(launch):
    from solver import solve

    player = launch("--mode", "relay", "--size", "3")
    keys = {"U": "up", "D": "down", "L": "left", "R": "right"}
    for letter in "".join(solve(puzzle.start).directions for puzzle in player.game.puzzles):
        player.queue_key(keys[letter])
    player.frame()
    assert player.game.ended(Ending.WON)


@pytest.mark.parametrize(("keys", "dnf"), [(["left", "left"], False), (["left"], True)])
def test_blind(launch, keys, dnf):
    def tiles():
        box = player.app.ui.rect(player.spot("Board").box)
        return pygame.image.tobytes(player.app.ui.surface.subsurface(box), "RGB")

    pictures = []
    for board in ("2 3 1/4 5 6/0 7 8", NEAR):
        player = launch("--mode", "blind", "--board", board)
        player.press(*keys, "ctrl+c")
        player.frame(1)
        pictures.append(tiles())
    assert (pictures[0] == pictures[1], player.clipboard, player.game.outcome) == (True, "", None)
    player.press("return")
    assert (stored(player)[0]["dnf"], "DNF" in player.text, tiles() != pictures[1]) == (
        dnf,
        dnf,
        True,
    )


@pytest.mark.parametrize("found", [True, False])
def test_ending_a_blind_game_ends_its_solution_too(launch, found):
    player = launch("--mode", "blind", "--board", HARDEST_3X3)
    player.press("down")
    player.queue_key("space")
    if found:
        player.until(lambda: player.playback)
    player.press("return", ".")
    assert (player.game.ended(Ending.DNF), player.session.automatic) == (True, False)
    assert player.session.animator.state == player.game.board


def test_a_blind_games_splits_add_up_to_its_time(launch):
    player = launch("--mode", "blind", "--size", "3")
    player.win()
    player.frame(2)
    player.press("return")
    (game,) = stored(player)
    assert sum(game["splits"]) == pytest.approx(game["seconds"])


def test_a_second_click_on_undo_delete_does_nothing_else(launch):
    player = launch("--size", "3")
    player.press("k")
    player.win()
    player.settle()
    player.click("Solve 1", "Delete")
    place, session = player.pixel("Undo delete"), player.session.settings.session
    for _ in range(2):
        player.click(place)
        player.settle()
    assert (player.session.settings.session, len(stored(player))) == (session, 1)
    player.click("Menu", "Records")
    assert player.screen == "records"


def test_fewest_moves_counts_only_the_final_line(launch):
    player = launch("--mode", "fewest", "--board", NEAR)
    player.press("down", "down", "z", "z")
    assert "0:00" not in player.text
    player.win()
    assert (stored(player)[0]["slides"], "That is the shortest way!" in player.text) == ("LL", True)


def test_records_lists_what_was_played_and_the_chooser_starts_a_mode(launch):
    player = launch("--size", "3")
    player.win()
    player.press("g", "2")
    player.click("Marathon", *(f"Boards {n}" for n in range(9, 1, -1)), "Start 2×2")
    player.win()
    player.win()
    player.press("t")
    player.settle()
    player.click("Category")
    assert [spot.name for spot in player.app.ui.hotspots if spot.activate] == [
        "Marathon 2×2, 2 boards",
        "Random 3×3",
    ]


def test_moves_can_be_counted_as_straight_slides(launch):
    player = launch("--board", HARDEST_3X3)
    player.click("Menu", "Settings", "Speed", "Straight slides", "Back", 1)
    assert ("1 slide " in player.text, player.title) == (True, "Slidewise 3×3 · 2 moves")


def test_rebinding_shows_a_clash_and_help_follows(launch):
    player = launch("--board", HARDEST_3X3)
    player.click("Menu", "Settings", "Keys", "undo")
    player.press("h")
    assert ("already the key for Hint" in player.text, keys_of("undo")[0]) == (True, "z")
    player.press("h")
    player.quit()
    player = launch()
    player.press("down", "down", "z", "h", "f1")
    player.click("Keys")
    assert (player.game.history.moves, player.game.marks) == (1, {Mark.TYPED})
    assert "H Undo" in player.text
    player.click("Menu", "Settings", "Keys", "Reset all keys")
    assert (keys_of("hint"), keys_of("undo")[0]) == (["h"], "z")


def test_a_message_names_the_button_of_a_command_with_no_key(launch):
    player = launch("--size", "3")
    player.session.choose("keys", {"solve": ""})
    player.press("ctrl+shift+c")
    assert "Press “Solve” to find one." in player.text


def test_with_the_keys_for_speed_no_stray_key_interrupts_a_solve(launch):
    player = launch("--size", "3")
    player.click("Menu", "Settings", "Keys", "Keys for speed", "Back")
    assert not [(id, key) for id in REBINDABLE for key in keys_of(id) if clashes(id, key)]
    game = player.game
    player.press(*BEGUN)
    slides = list(game.history.full_path)
    player.press(*"qertyuiopfghjklzxcvbnm1234567890?", "return", "escape")
    assert (player.game, game.history.full_path, game.marks, game.paused) == (
        game,
        slides,
        set(),
        False,
    )
    player.press("space")
    assert (player.screen, player.game is game, player.game.marks) == ("play", False, set())


def test_a_held_key_suspends_hovering(launch):
    player = launch("--board", NEAR)
    player.session.choose("pointer", "hover")
    player.post(pygame.KEYDOWN, key=pygame.K_LSHIFT)
    player.move(player.cell(3))
    player.post(pygame.KEYUP, key=pygame.K_LSHIFT)
    assert player.game.history.moves == 0
    player.move(player.cell(7))
    assert player.game.history.moves == 1


def test_an_export_is_imported_once_and_checked_by_replay(launch, data, tmp_path):
    shutil.copytree(ROOT / "tests" / "samples" / "v1", data)
    player = launch("--mode", "relay", "--size", "3")
    player.win()
    player.win()
    player.press("k", "n", *BEGUN, "n", "k", "t", "x")
    games = stored(player)
    player.quit()
    assert objects(run("records", "--json")) == games
    (exported,) = tmp_path.glob("slidewise-*.csv")
    rows = list(csv.reader(exported.read_text().splitlines()))
    forged = [*rows[1][:10], "LD", *rows[1][11:]]
    with exported.open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *rows[:0:-1], ["f" * 32, *forged[1:]]])
    shutil.rmtree(data)
    player = launch()
    player.press("t")
    for said in ("Imported 4 games.", "Imported 0 games. You already had 4, or had deleted them."):
        player.drop(exported)
        assert f"{said} Left out 1 that did not check. Line 6: its moves do not" in player.text
    assert sorted(stored(player), key=str) == sorted(games, key=str)
    assert stored(player)[2:] == games[2:]
    exported.write_text("a;b\n1;2")
    player.drop(exported)
    assert "has no column id" in player.text


def test_counting_slides_guides_the_hints_space_and_the_result(launch):
    player = launch("--board", "8 6 7/2 5 4/3 0 1")
    player.session.choose("straight_slides", True)
    fewest = solver.solve(player.game.board, metric="mtm").length
    player.press("space")
    player.until(lambda: player.playback)
    assert f"Shortest: {fewest} slides" in player.text
    player.press("r", *"hh" * fewest)
    player.until(lambda: "The fewest is" in player.text)
    assert f"The fewest is {fewest} slides." in player.text
    assert len(straight_slides(to_directions(player.game.history.full_path, Size(3, 3)))) == fewest


def test_a_solve_is_replayed_at_its_own_speed_and_copied(launch):
    player = launch("--board", "8 6 7/2 5 4/3 0 1")
    player.win(seconds_a_move=0.05)
    player.press("v", "ctrl+c")
    assert player.clipboard == "8 6 7/2 5 4/3 0 1"
    player.press("ctrl+shift+c", "space")
    assert from_directions(player.clipboard, player.game.puzzle.start)[0][-1] == 8
    for _ in range(62):
        player.frame()
    assert "21 / 31" in player.text


def test_a_run_that_was_left_is_reviewed_board_by_board(launch):
    player = launch("--size", "3", "--mode", "marathon")
    player.press("k")
    player.win()
    player.press("left", "right", "up", "down", "n")
    player.settle()
    player.click("Solve 1", "Review", "Board 2")
    player.settle()
    assert "This attempt ended before the goal." in player.text
    (record,) = player.session.storage.records.everything().result()
    assert len(record.unpack().run.legs[0].times) == len(record.directions.split(";")[0])


@pytest.mark.exhaustive
def test_a_first_session_is_empty_and_its_averages_show_and_copy_their_solves(launch):
    player = launch("--size", "2")
    player.win()
    player.press("k", "n")
    player.settle()
    assert "Your solves will be listed here." in player.text
    for number in range(14):
        player.press("left", "right", "up", "down")
        player.frame(number + 1)
        if not player.game.outcome:
            player.win()
        player.press("n")
    player.settle()
    listed = [spot.name for spot in player.app.ui.hotspots if spot.group == "solves"]
    assert {"Solve 14", "Solve 3"} <= set(listed)
    player.press("pagedown")
    player.settle()
    assert player.spot("Solve 1")
    player.click("Time/12")
    heading, *lines = player.clipboard.splitlines()
    results = [line.split()[1] for line in lines]
    kept = [float(result) for result in results if result[0] != "("]
    assert (len(results), len(kept), results[0] in player.text) == (12, 10, True)
    assert float(heading.split()[-1]) == pytest.approx(sum(kept) / 10, abs=0.001)


def test_records_counts_in_one_unit(launch):
    player = launch("--size", "3")
    player.session.choose("straight_slides", True)
    player.win()
    slides = len(straight_slides(to_directions(player.game.history.full_path, Size(3, 3))))
    player.press("t")
    player.settle()
    assert f"FEWEST SLIDES {slides} " in player.text
    assert ("MOVES" in player.text, f" {slides} " in player.text.split("MARKS")[1]) == (False, True)


def test_the_best_line_is_the_one_that_the_review_promised(launch):
    player = launch("--board", "0 8 7/6 5 4/3 2 1")
    player.session.choose("straight_slides", True)
    player.win()
    assert "move" not in player.text.replace("no record", "")
    player.press("v")
    player.until(lambda: "28 moves from solved" in player.text)
    player.press("b")
    player.until(lambda: player.game.solved, 0.5)
    assert (player.text.count("28 moves"), "slide" in player.text) == (2, False)


def test_boards_that_the_player_brought_are_listed_apart(launch):
    player = launch("--size", "3")
    player.win()
    player.paste(HARDEST_3X3)
    player.win()
    player.press("t")
    player.settle()
    assert ("Your 3×3" in player.text, "1 game played" in player.text) == (True, True)
    player.click("Category", "Random 3×3")
    player.settle()
    assert ("1 game played" in player.text, "typed in" in player.text) == (True, False)
