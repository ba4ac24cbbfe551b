"""Choosing the size, difficulty and mode of a new game."""

import solver


def test_a_seed_repeats_a_shuffle(launch):
    boards = [launch("--seed", seed).game.board for seed in "112"]
    assert boards[0] == boards[1] != boards[2]
    assert boards[0].size == (4, 4)


def test_easy_is_one_click_away(launch):
    player = launch()
    player.click("Size and difficulty", "Easy")
    player.settle()
    assert 10 <= solver.solve(player.game.board).moves <= 16


def test_a_run_offers_no_difficulty(launch):
    player = launch("--mode", "relay")
    player.click("Size and difficulty")
    assert ("Marathon" in player.text, "Easy" in player.text) == (True, False)


def test_a_new_game_of_any_size_and_difficulty(launch):
    player = launch()
    player.click(
        "Size and difficulty",
        "More sizes, modes and unfinished games",
        "Size 5×2",
        "Easy",
        "Start 5×2",
    )
    player.settle()
    assert 8 <= solver.solve(player.game.board).moves <= 12
    player.press("0")
    player.settle()
    assert (player.title, player.game.origin.difficulty) == ("Slidewise 10×10 · 0 moves", "easy")


def test_the_start_button_names_a_relays_first_board(launch):
    player = launch()
    player.press("g")
    player.click("Size 5×3", "Relay", "Start 3×3")
    assert player.game.name == "Relay 3×3"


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
