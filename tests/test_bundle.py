"""What the download may carry, and its notices. Nothing is built here."""

import re
import sys
from pathlib import Path

import pytest

from tests.checks import ROOT
from tools.bundle import contents, libraries, macos, notices


def refusal(binaries=(), others=()):
    with pytest.raises(SystemExit) as stop:
        notices.text_for(list(map(Path, binaries)), list(map(Path, others)))
    return str(stop.value)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a made-up package, and returns the one file of it that is carried."""

    def installed(name, file, fields="License: MIT", licence="Its own words."):
        record = tmp_path / f"{name}-1.0.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n{fields}\n")
        (tmp_path / file).touch()
        files = [file]
        if licence:
            (record / "LICENSE").write_text(licence)
            files.append(f"{record.name}/LICENSE")
        (record / "RECORD").write_text("".join(f"{each},,\n" for each in files))
        monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
        return tmp_path / file

    return installed


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("libFLAC-c5c6b3bc.so.8.3.0", "Josh Coalson"),
        ("libogg-0.dll", "Xiph.Org Foundation"),
        ("libvorbisenc.2.0.12.dylib", "Xiph.org Foundation"),
        ("libopus-56ba99ed.so.0.8.0", "Jean-Marc Valin"),
        ("libpulsecommon-14-80414fd3.2.so", "Lennart Poettering"),
        ("libtcl8.6.so", "Regents of the University of California"),
        ("tk86t.dll", "Regents of the University of California"),
        ("_bz2.pyd", "Julian R Seward"),
        ("SDL2_ttf.dll", "HarfBuzz"),
    ],
)
def test_a_library_is_named_above_its_notice(file, words):
    text = notices.text_for([Path(file)], [])
    assert words in text.partition(f"  for {file}\n")[2]


@pytest.mark.parametrize(
    "file",
    [
        "libreadline.so.8",
        "readline.cpython-312-darwin.so",
        "libgdbm_compat.so.4",
        "libx265-217-2e0e7b68fcae2b35c80284fe8b149b78.dll",
        "_pillow_heif.cp311-win_amd64.pyd",
    ],
)
def test_a_gpl_library_stops_the_build(file):
    assert "under the GPL" in refusal([file])


@pytest.mark.parametrize(
    ("file", "licence"),
    [
        ("libcrypto.so.1.1", "OpenSSL"),
        ("libssl-3f4a1572.so.1.1.1k", "OpenSSL"),
        ("libcrypto-1_1-x64.dll", "OpenSSL"),
        ("libssl.1.1.dylib", "OpenSSL"),
        ("libcrypto.so.3", "Apache-2.0"),
        ("libcrypto-11111111.so.3", "Apache-2.0"),
        ("libssl-3-arm64.dll", "Apache-2.0"),
        ("libssl.3.dylib", "Apache-2.0"),
    ],
)
def test_openssl_has_the_notice_of_its_version(file, licence):
    text = notices.text_for([Path(file)], [])
    assert re.findall(r"^openssl\S* \((.*)\)\n  for ", text, re.M) == [licence]
    is_dual = "both the conditions of\n  the OpenSSL License and the original SSLeay" in text
    assert is_dual == (licence == "OpenSSL")


@pytest.mark.parametrize("file", ["libcrypto.so.1.0.0", "libssl.so.10", "libssl.so.4", "ssl.dll"])
def test_a_version_whose_licence_is_unknown_stops_the_build(file):
    assert f"{file} has no notice" in refusal([file])


def test_liblzma_has_both_notices_since_its_name_does_not_tell_its_version():
    text = notices.text_for([Path("liblzma.so.5")], [])
    assert "liblzma is in the public domain" in text
    assert "liblzma is under the BSD Zero Clause License" in text


def test_pygames_font_is_left_out_and_would_stop_the_build():
    assert not contents.is_wanted("pygame/freesansbold.ttf", "")
    assert "under the GPL" in refusal(others=["pygame/freesansbold.ttf"])


@pytest.mark.parametrize("file", ["libnew.so.1", "new.dll", "libogg-extra.dylib", "New"])
def test_an_unknown_library_stops_the_build(file):
    assert f"{file} has no notice" in refusal([file])


def test_a_notice_in_a_wheel_covers_only_that_wheels_copy():
    file = Path("libopenjp2.so.7")
    assert libraries.faults([file], {file: "pillow"}) == []
    assert "has no notice" in libraries.faults([file], {})[0]


def test_a_package_covers_its_own_extension_modules(install):
    text = notices.text_for([install("sample", "sample.abi3.so")], [])
    assert "Its own words." in text.partition("sample 1.0")[2]


@pytest.mark.parametrize(
    "fields",
    [
        "License: GPLv2",
        "License-Expression: MIT AND AGPL-3.0-only",
        "Classifier: License :: OSI Approved :: GNU General Public License v3 (GPLv3)",
    ],
)
def test_a_gpl_package_stops_the_build(install, fields):
    assert "sample is under the GPL" in refusal(others=[install("sample", "sample.py", fields)])


def test_a_package_without_a_licence_stops_the_build(install):
    file = install("sample", "sample.py", licence="")
    assert "No licence was found for sample" in refusal(others=[file])


@pytest.mark.parametrize(
    "licence",
    [
        "LGPL-2.1-or-later",
        "GNU Library or Lesser General Public License (LGPL)",
        "GPL-3.0-or-later WITH GCC-exception-3.1",
    ],
)
def test_the_lesser_gpl_and_the_runtime_exception_are_allowed(licence):
    assert not libraries.is_gpl(licence)


def test_each_text_has_a_project_that_says_where_it_is_from():
    copied = {project.text for project in libraries.projects() if project.source}
    assert copied == set(libraries.HERE.glob("licences/*.txt"))


@pytest.mark.parametrize(
    ("file", "is_carried"),
    [
        ("libXss.so.1", True),
        ("libXft.so.2", True),
        ("libX11.so.6", False),
        ("libpng16.so.16", False),
        ("pygame.libs/libpng16-bb793e21.so.16.37.0", True),
    ],
)
def test_only_what_a_desktop_may_lack_is_carried(file, is_carried):
    assert contents.is_wanted(file, "") == is_carried


def test_code_for_a_later_macos_than_is_stated_stops_the_build(tmp_path):
    needs = {"old.so": (11, 0, 0), "same.so": macos.MINIMUM, "new.so": (99, 0, 0)}
    for name in needs:
        (tmp_path / name).write_bytes(b"\xcf\xfa\xed\xfe")
    (tmp_path / "Info.plist").write_text("no machine code")
    with pytest.raises(SystemExit, match=r": new\.so$"):
        macos.check_minimum(tmp_path, lambda file: needs[Path(file).name])


def test_the_manual_gives_the_same_macos():
    page = (ROOT / "docs" / "download.md").read_text(encoding="utf-8")
    assert f"macOS {macos.MINIMUM[0]} or later" in page
