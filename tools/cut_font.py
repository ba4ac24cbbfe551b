"""Cuts Noto Sans JP down to the letters that the Japanese messages use. It needs fontTools.

The folder holds NotoSansCJK-Regular.ttc and NotoSansCJK-Bold.ttc, as Debian's fonts-noto-cjk does.
"""

import argparse
from pathlib import Path

from fontTools import subset, ttLib

from solver.language import FOLDER

FONTS = Path(__file__).parents[1] / "assets" / "fonts"
# Latin letters, marks and kana, for whatever a message is filled in with.
_RANGES = ((0x20, 0x17F), (0x2010, 0x2027), (0x2190, 0x219A), (0x3000, 0x3100), (0xFF01, 0xFF5F))
_OTHERS = "★☆−年月日火水木金土曜本語"  # for stars, keys, dates, and the language's own name
# What Huarong Dao and Hakoiri Musume call their pieces and gaps, since a message may name one.
_PIECES = (
    "曹操关關関羽张張飞飛赵趙云雲马馬超黄黃忠卒兵将將士甲乙丙丁一二三四空口〇○"
    "娘父母祖兄弟姉妹番頭手代小僧稚下男女中犬猫和裁華道茶書琴"
)
_JAPANESE_FACE = 0
_ASCENT, _DESCENT = 980, -220  # so that a line is as high as one in Inter, and centred alike


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.cut_font", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    letters = (FOLDER / "ja.po").read_text(encoding="utf-8") + _OTHERS + _PIECES
    codes = {*map(ord, letters), *(code for span in _RANGES for code in range(*span))}
    for weight in ("Regular", "Bold"):
        path = folder / f"NotoSansCJK-{weight}.ttc"
        font = ttLib.TTFont(path, fontNumber=_JAPANESE_FACE, recalcTimestamp=False)
        cutter = subset.Subsetter(subset.Options(layout_features=[], notdef_outline=True))
        cutter.populate(unicodes=codes)
        cutter.subset(font)
        font["hhea"].ascent = _ASCENT
        font["hhea"].descent = _DESCENT
        font.save(FONTS / f"NotoSansJP-{weight}.otf")


if __name__ == "__main__":
    main()
