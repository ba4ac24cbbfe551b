"""What surrounds every screen: the header, the status line, notices, panels and tooltips."""

from game.commands import COMMANDS
from game.screens.stack import ScreenStack
from game.settings import TEXT_SCALES
from game.ui.box import Box
from game.ui.canvas import SMALL, STRONG, TITLE
from game.ui.theme import TILE_COLOURS
from game.ui.widgets import Ui
from solver.language import tr

_LARGEST = (1160, 1120)  # in units: beyond this the layout stays in the middle
_SMALLEST_NOTICE = 11  # pixels, for a window that sits in a corner
_BACK_WIDTH = 76
_TABS = ("journey", "learn", "daily", "records")


def draw_frame(ui: Ui, screens: ScreenStack, with_tip: bool) -> None:
    ui.surface.fill(ui.theme.ground)
    ui.text_scale = TEXT_SCALES[screens.session.settings.text_size]
    height = min(ui.whole.h, _LARGEST[1] if ui.tall else 760)
    box = ui.whole.centred(min(ui.whole.w, _LARGEST[0]), height).inset(16, 0)
    screen = screens.screen
    notices = screens.session.notices
    header, box = box.cut_top(16 if screen.bare else 56, 0)
    if (status := screen.status()) is None:
        screen.draw(ui, box._replace(h=box.h - 16))
    else:
        footer, box = box.cut_bottom((56 if ui.tall else 44) * ui.text_scale, 0)
        screen.draw(ui, box)
        ui.paragraph(status, footer.inset(4, 3), SMALL, ui.theme.muted, middle=True)
        screen.notice_room = footer.inset(0, 5)
    if not screen.bare:
        _draw_header(ui, header.inset(0, 10), screens)  # after the screen, in the order of Tab
    if notice := notices.current:
        room = screen.notice_room
        font = SMALL._replace(size=max(SMALL.size, _SMALLEST_NOTICE / ui.scale))
        place = room.cut_bottom(min(ui.height(notice, room.w - 24, font) + 16, max(room.h, 56)))[0]
        ui.raised(place, ui.theme.tint)
        ui.paragraph(notice, place.inset(12, 2), font, middle=True)
        ui.clickable("Dismiss", place, notices.dismiss, identity=notice)
    if screens.panel:
        screens.panel(ui)
    screens.focus.draw(ui)
    if with_tip and (spot := ui.hotspot_at(ui.pointer)) and spot.tip:
        ui.tooltip(spot)


def _draw_header(ui: Ui, box: Box, screens: ScreenStack) -> None:
    actions = screens.actions()
    section = screens.stack[1].id if len(screens.stack) > 1 else None
    screens.menu_anchor, box = box.cut_right(40, 4)
    is_for_a_child = screens.screen.allowed_commands is not None
    tabs = [] if is_for_a_child else list(_TABS)
    title = (tr(screens.screen.title) or tr(COMMANDS[screens.screen.id].label)) if section else ""
    room = box.w - _BACK_WIDTH - 16 - sum(ui.button_width(actions[id]) + 4 for id in tabs)
    if ui.tall and ui.width(title, STRONG) > room:
        tabs = []  # even shrunk, the title would be cut, and it matters more
    places = {} if is_for_a_child else {"menu": screens.menu_anchor}
    if is_for_a_child:
        ui.icon("menu", screens.menu_anchor, ui.theme.muted)
        ui.add(screens.held_menu())
    for id in reversed(tabs):
        places[id], box = box.cut_right(ui.button_width(actions[id]), 4)
    for id, place in reversed(places.items()):  # from the left, which is the order of Tab
        ui.button(place, actions[id], "chosen" if id == section else "quiet")
    if section:
        place, rest = box.cut_left(_BACK_WIDTH, 16)
        ui.button(place, actions["back"])
        ui.text(title, rest, TITLE)
        return
    logo, rest = box.inset(4, 0).cut_left(24, 8)
    for number in range(3):
        tile = Box(logo.x + number % 2 * 12, logo.centre[1] - 12 + number // 2 * 12, 11, 11)
        ui.fill(tile, TILE_COLOURS[number], 3)
    ui.text("Slidewise", rest, TITLE)
