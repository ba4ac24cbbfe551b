"""What surrounds every screen: the header above, and the status line below."""

from game.screens.stack import ScreenStack
from game.ui.box import Box
from game.ui.canvas import SMALL, TITLE
from game.ui.theme import TILE_COLOURS
from game.ui.widgets import RADIUS, Ui
from solver.board import Size

_LARGEST = (928, 1120)  # in units: beyond this the layout stays in the middle
_IN_HEADER = ("editor", "search", "records", "settings", "help")
_QUICK_SIZES = (Size(3, 3), Size(4, 4))


def draw_frame(ui: Ui, screens: ScreenStack) -> None:
    ui.surface.fill(ui.theme.ground)
    height = min(ui.whole.h, _LARGEST[1] if ui.tall else 760)
    box = ui.whole.centred(min(ui.whole.w, _LARGEST[0]), height).inset(24, 10)
    header, box = box.cut_top(84 if ui.tall else 40, 14)
    footer, box = box.cut_bottom(52 if ui.tall else 38, 6)
    _draw_header(ui, header, screens)
    screens.screen.draw(ui, box)
    if screens.menu:
        ui.menu(*screens.menu, screens.close_menu)
    _draw_footer(ui, footer, screens)


def _draw_header(ui: Ui, box: Box, screens: ScreenStack) -> None:
    actions = screens.actions()
    back, places = actions["back"], [actions[id] for id in _IN_HEADER]
    top, bottom = box.cut_top(40, 4) if ui.tall else (box, box)
    widths = [ui.button_width(action) - 4 for action in places]
    row = (bottom if ui.tall else bottom.cut_right(sum(widths))[0]).inset(0, 2)
    for action, place in zip(places, row.columns(*widths, gap=0), strict=True):
        here = len(screens.stack) > 1 and screens.stack[1].id == action.id
        ui.button(place, action, "chosen" if here else "quiet")
    if back.enabled:
        place, rest = top.inset(0, 2).cut_left(96, 16)
        ui.button(place, back)
        ui.text(screens.screen.title, rest._replace(w=260), TITLE)
        return
    logo, rest = top.cut_left(24, 8)
    for number in range(3):
        tile = Box(logo.x + number % 2 * 12, logo.centre[1] - 12 + number // 2 * 12, 11, 11)
        ui.fill(tile, TILE_COLOURS[number], 3)
    name, rest = rest.cut_left(ui.width("Slidewise", TITLE), 16)
    ui.text("Slidewise", name, TITLE)
    size = screens.session.game.board.size
    options: dict[Size | None, str] = {quick: str(quick) for quick in _QUICK_SIZES}
    options[None] = "More" if size in options else f"{size} …"
    ui.choice(
        (rest.cut_right(200)[0] if ui.tall else rest._replace(w=188)).inset(0, 3),
        options,
        size if size in options else None,
        lambda picked: (
            screens.session.dealer.new_game(picked) if picked else actions["chooser"].run()
        ),
    )


def _draw_footer(ui: Ui, box: Box, screens: ScreenStack) -> None:
    notices, spot = screens.session.notices, ui.hotspot_at(ui.pointer)
    if notice := notices.current:
        ui.clickable("Dismiss", box, notices.dismiss)
        ui.fill(box, ui.theme.tint, RADIUS)
        ui.paragraph(notice, box.inset(14, 1), SMALL, middle=True)
        return
    status = screens.screen.status()
    # While something is searching or playing, its status matters more than a button's tip.
    tip = spot.tip if spot and not screens.session.autosolve.active else ""
    ui.paragraph(tip or status, box.inset(2, 1), SMALL, ui.theme.muted, middle=True)
