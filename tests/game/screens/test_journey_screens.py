import shutil

import pytest
from PIL import Image

from game.coaching.course import LESSONS
from game.rules.journey import chapters
from game.screens.album.picture import sizes_for
from game.storage.storage import Storage
from tests.checks import ROOT, run


def stars(player):
    player.press("m")
    player.settle()
    earned = int(player.text.split("You have ")[-1].split()[0])
    player.press("escape")
    return earned


def test_a_beginner_is_led_through_a_chapter_to_its_picture(launch):
    player = launch()
    player.click("Start the Journey")
    player.settle()
    for level in chapters()[0].levels:
        player.press("return")
        assert player.level == level
        player.win()
    assert "Chapter finished!" in player.text
    player.press("return")
    player.click("Play with this picture")
    player.settle()
    player.press("return")
    assert (player.level, player.session.settings.picture) == (None, "meadow")
    player.quit()
    player = launch()
    assert stars(player) == 36
    player.press("i")
    player.settle()
    assert {"Meadow", "Harbour"} & {spot.name for spot in player.app.ui.hotspots} == {"Meadow"}


def test_undo_is_free_and_the_card_says_what_the_next_star_needs(launch):
    player = launch("--level", "japan")
    assert "Three stars need 10 moves." in player.text
    player.press("up", "down", "down", "up")
    player.win()
    assert "The third star needs 10 moves." in player.text
    player.press("r", "up", "down", "z", "z")
    player.win()
    assert ("shortest way!" in player.text, stars(player)) == (True, 3)


@pytest.mark.parametrize("level", ["star", "poland", "roundabout", "rim", "express"])
def test_space_and_hints_work_on_every_kind_of_level(launch, level):
    player = launch("--level", level)
    player.press("space")
    player.until(lambda: player.game.solved, 0.1)
    assert player.title.endswith(f"{player.level.par} moves · solved")
    assert stars(player) == 0
    player.press("r", *"h" * 2 * player.level.par)
    player.until(lambda: player.game.solved)
    assert stars(player) == 1


def test_a_block_never_moves_and_a_level_resumes(launch):
    player = launch("--level", "corridor")
    player.press("up")
    player.click(3, 6)
    player.paste("U")
    assert player.game.history.total_moves == 0
    player.click(2)
    player.quit()
    assert (launch().game.origin.level.id, launch().game.history.moves) == ("corridor", 2)


def test_progress_moves_with_the_export_and_stays_out_of_the_records(launch, data, tmp_path):
    player = launch("--level", "poland")
    player.win()
    player.press("t", "x")
    player.settle()
    assert "There are no finished games yet." in player.text
    player.quit()
    assert run("records", "--json").stdout == ""
    export = next(tmp_path.glob("slidewise-*.csv"))
    assert run("records").stdout == export.read_text()
    shutil.rmtree(data)
    player = launch()
    player.press("t")
    player.drop(export)
    assert "Imported 0 games and 1 Journey result." in player.text
    player.click("Dismiss", "Back")
    assert stars(player) == 3


def test_an_unknown_level_is_named():
    result = run("--level", "nowhere")
    assert (result.returncode, "no level 'nowhere'" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("kept", "theme"), [([], "wood"), (["game.json"], "light"), (["settings.json"], "dark")]
)
def test_only_new_players_get_the_wood_theme(launch, data, kept, theme):
    data.mkdir()
    for name in kept:
        shutil.copy(ROOT / "tests" / "samples" / "v1" / name, data)
    for _ in range(2):
        player = launch()
        assert player.session.settings.theme == theme
        assert player.session.settings.search_figures == bool(kept)
        player.quit()


def test_version_3_opens_whole(data):
    shutil.copytree(ROOT / "tests" / "samples" / "v3", data)
    storage = Storage(data)
    game, settings = storage.saves.load(), storage.settings.load()
    assert (game.origin.level.id, game.history.moves, len(game.shown_path.path)) == (
        "ukraine",
        1,
        8,
    )
    assert (settings.relaxed, storage.settings.album().result()) == (True, [settings.picture])
    assert [record.level for record in storage.records.levels().result()] == ["poland"]
    assert len(storage.records.everything().result()) == 1
    assert storage.notices.current is None
    storage.close()


@pytest.mark.exhaustive
def test_the_end_of_the_course_is_celebrated_and_deals_a_fresh_board(launch):
    player = launch("--size", "3")
    player.session.choose("learned", [lesson.id for lesson in LESSONS[1:]])
    player.press("space")
    player.until(lambda: player.playback)
    player.press("c", "return")
    while player.screen == "lesson":
        tutor = player.app.screens.screen.tutor
        if "go-on" in player.app.screens.screen.actions():
            player.press("return")
        else:
            player.click(player.cell(tutor.step.path[1], (3, 3)))
    assert "You finished the course!" in player.text
    player.press("return")
    assert (player.game.board.size, player.playback, player.game.marks) == ((4, 4), None, set())


def test_a_win_names_the_next_star_and_leads_to_its_chapter(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.press(*["down", "up"] * 3)
    player.win()
    assert "Three stars needed 4 moves or fewer." in player.text
    player.click("Learn the shortcuts")
    assert "Shortcuts on the 3×3" in player.text


@pytest.mark.exhaustive
def test_the_album_keeps_every_picture_until_it_is_removed(launch, tmp_path):
    player = launch()
    for colour in ("red", "blue", "red"):
        Image.new("RGB", (640, 360), colour).save(tmp_path / "photo.png")
        player.play_with(tmp_path / "photo.png")
    player.press("i", "return")
    assert player.game.board.size == (5, 3)
    player.quit()
    for left in (2, 1):
        player = launch()
        player.press("i")
        player.settle()
        assert len(player.app.screens.gallery.album) == left
        player.click("Remove from the album", "Really remove it?")
        assert "no longer in the album" in player.text
        player.quit()


@pytest.mark.parametrize("picture", [(4, 3), (9, 16), (1, 1), (3, 2), (21, 9)])
def test_a_photo_is_offered_boards_of_its_shape(picture):
    for width, height in sizes_for(picture):
        assert width / height == pytest.approx(picture[0] / picture[1], rel=0.15)


def test_a_relaxed_game_shows_no_figures_and_no_records(launch):
    player = launch("--size", "3")
    player.session.choose("relaxed", True)
    player.press("left", "right")
    during = player.text
    player.win()
    for word in ("move", "0:0", "ecord", "best"):
        assert word not in during + player.text


def test_the_menu_leads_from_a_won_level_to_an_ordinary_game(launch):
    player = launch("--level", "poland")
    player.win()
    player.click("Menu", "Play an ordinary game")
    player.settle()
    assert (player.level, player.game.board.size) == (None, (4, 4))


def test_the_invitation_outlasts_a_beginners_first_moves(launch):
    player = launch()
    player.press("left", "right", "up", "down")
    player.click("Start the Journey")
    assert player.screen == "journey"


@pytest.mark.parametrize("asked_for_the_level", [False, True])
def test_a_picture_given_at_launch_shows_or_says_why_not(launch, tmp_path, asked_for_the_level):
    Image.new("RGB", (64, 64), "red").save(tmp_path / "photo.png")
    player = launch("--level", "japan")
    player.press("up", "down")
    player.app.screens.open_with_picture(tmp_path / "photo.png", may_deal=not asked_for_the_level)
    player.settle()
    if asked_for_the_level:
        assert "Your picture is in the album" in player.text
    else:
        assert player.app.screens.look.picture
        player.press("b")
        player.settle()
    assert player.level.id == "japan"


def test_the_map_lights_the_level_that_its_button_plays(launch):
    def lit():
        ui = player.app.ui
        faces = (ui.surface.get_at(player.pixel(level.id, 0.25, 0.25))[:3] for level in levels)
        return [number for number, face in enumerate(faces, 1) if face == ui.theme.accent]

    levels = chapters()[0].levels
    player = launch()
    player.press("m")
    assert (lit(), "Play level 1" in player.text) == ([1], True)
    player.move(player.pixel(levels[11].id))
    assert (lit(), "Play level 12" in player.text) == ([12], True)
    player.press("tab", "tab", "right")
    assert (lit(), "Play level 2" in player.text) == ([2], True)


def test_an_arrow_that_no_longer_slides_moves_the_ring_in_a_level(launch):
    player = launch("--level", "poland")
    player.session.choose("keys", {"slide-U": "i"})
    player.press("up")
    assert (player.game.history.moves, bool(player.app.screens.focus.spot)) == (0, True)


@pytest.mark.parametrize("level", ["courtyard", "the-doorway"])
@pytest.mark.parametrize("way_back", ["escape z z", "z z", ", , escape", ", ,", "to the end"])
def test_going_back_to_the_start_begins_a_fresh_attempt(launch, level, way_back):
    player = launch("--level", level)
    par = player.level.par
    player.press("space")
    if way_back == "to the end":
        player.until(lambda: player.game.solved, 0.3)
        player.press(*"z" * par)
    else:
        player.until(lambda: player.game.history.moves == 2, 0.05)
        player.press(*way_back.split())
    player.press("y")  # the solver's moves must not come back as the player's
    assert (player.game.history.moves, f"need {par} moves" in player.text) == (0, True)
    player.win()
    assert player.session.keeper.progress[level] == (3, False, par)


def test_the_panel_promises_no_star_that_help_has_cost(launch):
    player = launch("--level", "courtyard")
    player.press("h")
    player.settle()
    player.press("escape")
    assert ("one star is the most" in player.text, "Three stars" in player.text) == (True, False)
    player.press("space")
    player.until(lambda: player.game.history.moves == 2, 0.05)
    player.press("escape")
    assert ("The solver helped" in player.text, "Three stars" in player.text) == (True, False)
