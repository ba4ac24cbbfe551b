"""Sound reaches the device, and a missing or stuck device disturbs nothing."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.checks import ROOT, exhaustive, wait_for


def run_with_audio(script, driver, output):
    """SDL's disk driver is an audio device that writes what it plays to `output`."""
    done = subprocess.run(
        [sys.executable, "-c", "import time\nfrom game.desktop.sound import Sounds\n" + script],
        env={**os.environ, "SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(output)},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=60,
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["slide", "win"])
def test_a_sound_reaches_the_device(tmp_path, name):
    output = tmp_path / "played"
    output.touch()
    script = f"""
import os
sounds = Sounds()
while os.path.getsize({str(output)!r}) < 500_000:  # about three seconds of sound
    sounds.play({name!r})
    time.sleep(0.05)
"""
    assert run_with_audio(script, "disk", output) == (0, "", "")

    def played():
        with suppress(PermissionError):  # Windows shows it only once the device has closed
            return output.read_bytes()

    assert any(wait_for(played))


@pytest.mark.parametrize("driver", ["absent", exhaustive("disk")])
def test_a_missing_or_stuck_device_changes_nothing(tmp_path, driver):
    if not hasattr(os, "mkfifo"):
        pytest.skip("The stuck device is a named pipe.")
    os.mkfifo(tmp_path / "stuck")  # opening it waits for a reader that never comes
    script = """
sounds = Sounds()
for _ in range(100):
    for _ in range(100):
        sounds.play("slide")
    time.sleep(0.01)
print("Done")
"""
    assert run_with_audio(script, driver, tmp_path / "stuck") == (0, "Done\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="It looks at another process's open files.")
@pytest.mark.exhaustive
def test_the_device_is_let_go_when_all_is_quiet_and_taken_again(tmp_path):
    script = f"""
import psutil
def holds():
    files = [file.path for child in psutil.Process().children() for file in child.open_files()]
    return {str(tmp_path / "played")!r} in files
sounds = Sounds()
for _ in range(2):
    while holds():
        time.sleep(0.05)
    sounds.play("slide")
    while not holds():
        time.sleep(0.05)
print("Done")
"""
    assert run_with_audio(script, "disk", tmp_path / "played") == (0, "Done\n", "")
