"""The invitation, the map, and the progress that it shows."""

import shutil

from game.rules.journey import Attempt, chapters, levels
from tests.checks import ROOT, run
from tests.game.screens.common import stars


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


def test_progress_moves_with_the_export_and_stays_out_of_the_records(launch, data, tmp_path):
    player = launch("--level", "poland")
    player.win()
    player.press("t", "x")
    player.settle()
    assert "PUZZLES SOLVED 1 " in player.text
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


def test_the_invitation_outlasts_a_beginners_first_moves(launch):
    player = launch()
    player.press("left", "right", "up", "down")
    player.click("Start the Journey")
    assert player.screen == "journey"


def test_the_map_lights_the_level_that_its_button_plays(launch):
    def lit():
        ui = player.app.ui
        faces = (ui.surface.get_at(player.pixel(level.id, 0.25, 0.25))[:3] for level in levels)
        return [number for number, face in enumerate(faces, 1) if face == ui.theme.accent]

    levels = chapters()[0].levels
    player = launch()
    player.press("m")
    player.frame(0.2)
    assert (lit(), "Play level 1" in player.text) == ([1], True)
    player.move(player.pixel(levels[11].id))
    assert (lit(), "Play level 12" in player.text) == ([12], True)
    player.press("tab", "tab", "right")
    assert (lit(), "Play level 2" in player.text) == ([2], True)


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


def test_stars_from_when_the_gap_had_to_be_parked_are_kept(launch, data, tmp_path):
    """The courtyard in 18 moves, The pillar in 18, and Anna with only its gap left to park."""
    shutil.copytree(ROOT / "tests" / "samples" / "v3-parked", data)
    for _ in range(2):
        player = launch()
        player.press("m")
        player.settle()
        earned = {id: best.stars for id, best in player.session.keeper.progress.items()}
        assert earned == {"courtyard": 3, "pillar": 2, "anna": 3}
        export = player.exported(tmp_path / "all.csv")
        player = launch()
        player.press("t")
        player.drop(export)
        player.quit()


def test_the_map_names_its_chapters_and_returns_to_the_one_in_hand_even_when_finished(launch):
    chapter = chapters()[1]
    player = launch("--level", chapter.levels[0].id)
    player.session.keeper.progress.update(
        {each.id: Attempt(3, False, 1) for each in chapter.levels}
    )
    player.click("Map")
    assert all(each.title in player.text for each in chapters())
    assert player.spot(chapter.id).chosen
    player.click("Home", "Classic puzzle", "Home", "Journey")
    assert player.spot(chapters()[0].id).chosen
