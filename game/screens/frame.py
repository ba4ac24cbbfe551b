"""What surrounds every screen: the header, the status line, notices, panels and tooltips."""

from dataclasses import replace

from game.commands import COMMANDS
from game.screens.stack import ScreenStack
from game.settings import TEXT_SCALES
from game.ui.box import Box
from game.ui.canvas import SMALL, TITLE
from game.ui.theme import TILE_COLOURS
from game.ui.widgets import Hotspot, Ui
from solver.language import tr

_LARGEST = (1160, 1120)  # in units: beyond this the layout stays in the middle
_SMALLEST_NOTICE = 11  # pixels, for a window that sits in a corner
_BACK_WIDTH = 76
_TITLE_WIDTH = 240


def draw_frame(ui: Ui, screens: ScreenStack, with_tip: bool) -> None:
    ui.surface.fill(ui.theme.ground)
    ui.text_scale = TEXT_SCALES[screens.session.settings.text_size]
    height = min(ui.whole.h, _LARGEST[1] if ui.tall else 760)
    box = ui.whole.centred(min(ui.whole.w, _LARGEST[0]), height).inset(16, 0)
    screen = screens.screen
    ui.ease("screen", ui.whole, (screen, screen.page, screen.bare, ui.theme))
    header, box = box.cut_top(16 if screen.bare else 56, 0)
    if (status := screen.status()) is None:
        screen.draw(ui, box._replace(h=box.h - 16))
    else:
        footer, box = box.cut_bottom((56 if ui.tall else 44) * ui.text_scale, 0)
        screen.draw(ui, box)
        ui.paragraph(status, footer.inset(4, 3), SMALL, ui.theme.muted, middle=True)
    room = screen.notice_room
    if not screen.bare:  # after the screen, in the order of Tab
        free = _draw_header(ui, header.inset(0, 10), screens)
        room = free._replace(y=header.y + 4, h=96 if ui.tall else 50)
    if notice := screens.session.notices.current:
        _draw_notice(ui, room, notice, screens)
    if screens.panel:
        screens.panel(ui)
    screens.focus.draw(ui)
    if with_tip and (spot := ui.hotspot_at(ui.pointer)) and spot.tip:
        ui.tooltip(spot)


def _draw_notice(ui: Ui, room: Box, notice: str, screens: ScreenStack) -> None:
    """Draw a notice at the top right of its room, with the button that it offers."""
    notices = screens.session.notices
    font = SMALL._replace(size=max(SMALL.size, _SMALLEST_NOTICE / ui.scale))
    command, label = notices.offer or ("", "")
    offer = screens.offered().get(command) if command else None
    if offer:
        offer = replace(offer, label=label or offer.label, icon="")
    beside = ui.button_width(offer) + 4 if offer else 0
    width = ui.width(notice, font) + beside + 32
    if width > room.w - _TITLE_WIDTH:  # it covers the whole title, or none of it
        width = room.w
    height = min(max(ui.height(notice, width - beside - 24, font) + 8, 44), room.h)
    place = Box(room.right - width, room.y + 2 * (height < room.h - 2), width, height)
    ui.raised(place, ui.theme.tint)
    ui.ease("notice", place.inset(-3), notice)
    ui.clickable("Dismiss", place, notices.dismiss, identity=notice)
    button, words = place.inset(6, 0).cut_right(beside, 0)
    ui.paragraph(notice, words.inset(6, 2), font, middle=True)
    if offer:
        run = offer.run

        def accept() -> None:
            notices.dismiss()
            run()

        ui.button(button.centred(beside - 4, 32), replace(offer, run=accept))


def _draw_header(ui: Ui, box: Box, screens: ScreenStack) -> Box:
    """Returns the room between its buttons."""
    actions = screens.actions()
    screen = screens.screen
    is_for_a_child = screen.allowed_commands is not None
    if screen.menu:
        screens.menu_anchor, box = box.cut_right(40, 4)
    if is_for_a_child:
        ui.icon("menu", screens.menu_anchor, ui.theme.muted)
        ui.add(screens.held_menu())
    else:
        is_home = screen.id == "home"
        # Help takes the Home button's place, so that a double click on Home does not quit.
        ids = ("quit", "settings", "help") if is_home else ("home",)
        ways = [replace(actions[id], icon="") for id in ids]
        place, box = box.cut_right(sum(ui.button_width(way) + 16 for way in ways))
        ui.buttons(place, *ways)
        if screen.menu:
            ui.button(screens.menu_anchor, actions["menu"], "quiet")
    if len(screens.stack) > 1:
        place, rest = box.cut_left(_BACK_WIDTH, 16)
        ui.button(place, screen.actions().get("back", actions["back"]))
        ui.text(tr(screen.title or COMMANDS[screen.id].label), rest, TITLE)
        return rest
    logo, rest = box.inset(4, 0).cut_left(24, 8)
    if not is_for_a_child:
        ui.add(Hotspot("Logo", box._replace(w=140), lambda _: screens.open("home")))
    for number in range(3):
        tile = Box(logo.x + number % 2 * 12, logo.centre[1] - 12 + number // 2 * 12, 11, 11)
        ui.fill(tile, TILE_COLOURS[number], 3)
    ui.text("Slidewise", rest, TITLE)
    return rest
