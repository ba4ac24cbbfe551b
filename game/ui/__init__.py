"""Drawing. Each frame is drawn afresh from the game's state, and only when that has changed.

Screens lay out in *units*, not pixels. The canvas scales units so that the whole layout fits the
window, which is why nothing is clipped at any size.
"""
