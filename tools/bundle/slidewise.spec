# What PyInstaller freezes. It gives this file Analysis, EXE and its other names.
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(ROOT))

import solver
from tools.bundle import contents, macos, notices

found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=contents.data_files(),
    hiddenimports=contents.modules(),
    excludes=contents.UNUSED_MODULES + contents.GPL_MODULES,
    # Its sources name the cached kernels, and bfs.py is shown on the screen.
    module_collection_mode={"solver": "pyz+py"},
)
found.binaries = [entry for entry in found.binaries if contents.is_wanted(*entry[:2])]
found.datas = [entry for entry in found.datas if contents.is_wanted(*entry[:2])]
binaries = contents.sources_of(found.binaries)
others = contents.sources_of(found.pure + found.scripts + found.datas)
Path(workpath, "NOTICES.txt").write_text(notices.text_for(binaries, others), encoding="utf-8")

ICON = str(ROOT / "assets" / "icon.png")
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="slidewise",
    console=False,
    icon=None if sys.platform == "linux" else ICON,
)
folder = COLLECT(program, found.binaries, found.datas, name="slidewise", upx=False)
if sys.platform == "darwin":
    from PyInstaller.utils.osx import macosx_version_min

    app = BUNDLE(
        folder,
        name="Slidewise.app",
        icon=ICON,
        version=solver.__version__,
        info_plist={"LSMinimumSystemVersion": macos.minimum_text()},
    )
    macos.check_minimum(Path(app.name), macosx_version_min)
