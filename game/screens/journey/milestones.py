"""The end of a chapter or of the Journey, and what it wins."""

from functools import partial

from game.commands import Action
from game.rules.journey import Chapter, Milestone, chapters, is_finished, levels
from game.screens.celebration import CelebrationScreen
from game.screens.journey.levels import star_tally
from game.screens.stack import Screen, ScreenStack
from solver.language import phrase, tr

MILESTONE_NAMES = {
    Milestone.CHAPTER: phrase("Chapter finished!"),
    Milestone.CHAPTERS_STARS: phrase("A perfect chapter!"),
    Milestone.JOURNEY: phrase("Journey finished!"),
    Milestone.ALL_STARS: phrase("Every star!"),
}


def milestone_screen(screens: ScreenStack, milestone: Milestone, chapter: Chapter) -> Screen:
    def play_with_it() -> None:
        screens.session.choose("picture", chapter.picture)
        screens.open("picture")

    title = tr(chapter.title)
    is_whole = milestone in (Milestone.JOURNEY, Milestone.ALL_STARS)
    words = {
        Milestone.CHAPTER: tr(
            "You solved every level of “{chapter}”. This picture is now among your photos.",
            chapter=title,
        ),
        Milestone.CHAPTERS_STARS: tr(
            "You found the shortest way through every level of “{chapter}”.", chapter=title
        ),
        Milestone.JOURNEY: tr(
            "You solved every level, and all these pictures are yours. A new level comes each day."
        ),
        Milestone.ALL_STARS: tr(
            "You found the shortest way through every level. Nobody can do it in fewer moves."
        ),
    }[milestone]
    progress = screens.session.keeper.progress
    stars = star_tally(levels().values() if is_whole else chapter.levels, progress)
    unfinished = (each.id for each in chapters() if not is_finished(each, progress))
    onward = Action(
        tr("Next chapter"), partial(screens.open, "journey", chapter=next(unfinished, ""))
    )
    choices = onward, Action(tr("Play with this picture"), play_with_it)
    if is_whole:
        daily = Action(tr("Level of the day"), partial(screens.open, "daily"))
        choices = daily, Action(tr("Map"), onward.run)
    pictures = [each.picture for each in (chapters() if is_whole else [chapter])]
    return CelebrationScreen(
        screens, tr(MILESTONE_NAMES[milestone]), words, choices, pictures, stars
    )
