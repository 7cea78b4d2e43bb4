"""The real command: `companion camera read`, and a video file played into the journal."""

import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.table.stored.archive import read_game
from tests.camera.helpers import await_roll, lesson_dice, photo_of, rolls, taught_photos, taught_store
from tests.camera.render import Die, Light, Scene, hold, reach, render, throw, write_video
from tests.helpers import open_table, wait_for
from tests.process import running


def save(path, image):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, image)[1])
    return str(path)


def read(*args):
    return CliRunner().invoke(main, ["camera", "read", "--teach", *map(str, args)])


@pytest.fixture
def crops(tmp_path):
    for index, (face, photo) in enumerate(taught_photos()):
        save(tmp_path / "ダイス" / str(face) / f"{index}.png", photo)
    (tmp_path / "ダイス" / "1" / "Thumbs.db").write_text("not a photo")
    return tmp_path / "ダイス"


def test_whole_frames_with_no_marked_tray(tmp_path):
    for die in lesson_dice()[::3]:
        save(tmp_path / str(die.face) / "a.jpg", render(Scene((die,))))
    save(tmp_path / "3" / "empty.jpg", render(Scene()))
    cases = [
        ((Die(9, 380, 180, 100),), "9"),
        ((), "?"),
        ((Die(1, 200), Die(2, 400)), "?"),
        ((Die(5, sides=20),), "?"),
    ]
    paths = {save(tmp_path / f"{n}.jpg", render(Scene(dice))): face for n, (dice, face) in enumerate(cases)}
    paths[save(tmp_path / "speck.png", render(Scene())[:1, :3])] = "?"
    result = read(tmp_path, *paths)
    assert (result.exit_code, result.stdout) == (
        0,
        "".join(f"{path}\t{face}\n" for path, face in paths.items()),
    )
    assert "empty.jpg: left out" in result.stderr


def test_crops_of_any_size_and_a_bad_file_among_them(crops, tmp_path):
    good = save(tmp_path / "big.png", cv2.resize(photo_of(Scene((Die(12, 250, 300, 45),))), (200, 200)))
    (empty := tmp_path / "empty.png").touch()
    result = read(crops, "--cropped", empty, good, tmp_path / "gone.png")
    assert [line.split("\t")[1] for line in result.stdout.splitlines()] == ["?", "12", "?"]
    assert result.exit_code == 1
    assert "empty.png: This is not an image" in result.stderr
    assert "gone.png: Cannot read the file" in result.stderr


@pytest.mark.parametrize("spelling", ["0{}", "00{}", "{} ", "full width"])
def test_a_face_folder_may_be_named_as_people_number_them(crops, tmp_path, spelling):
    for face in range(1, 10):
        name = chr(ord("０") + face) if spelling == "full width" else spelling.format(face)
        (crops / str(face)).rename(crops / name)
        (crops / name / "._0.png").write_bytes(b"\0\5\x16\7 Mac OS X")
        (crops / name / "old.png").mkdir()
    for other in ("0", "13", "²", "__MACOSX", "._01"):
        (crops / other).mkdir()
        (crops / other / "a.png").write_text("not a photo")
    seven = save(tmp_path / "seven.png", photo_of(Scene((Die(7, 250, 300, 45),))))
    result = read(crops, "--cropped", seven)
    assert (result.exit_code, result.stdout, result.stderr) == (0, f"{seven}\t7\n", "")


def test_a_huge_file_is_refused_unread(crops, tmp_path, monkeypatch):
    with (huge := tmp_path / "huge.png").open("wb") as file:
        file.truncate(1500 * 2**20)
    opened, real_open = [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *a, **k: opened.append(path) or real_open(path, *a, **k))
    result = read(crops, "--cropped", huge)
    assert (result.exit_code, result.stdout) == (1, f"{huge}\t?\n")
    assert "huge.png: A photo can be 100 MB at most" in result.stderr
    assert opened and huge not in opened


def test_a_small_file_of_a_huge_picture_is_refused(crops, tmp_path):
    """In a process of its own, since OpenCV reads its limit as it loads."""
    vast = save(tmp_path / "vast.png", np.zeros((8000, 9000), np.uint8))
    command = [sys.executable, "-m", "companion", "camera", "read", "--cropped", "--teach", crops, vast]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, f"{vast}\t?\n")
    assert "vast.png: A photo can have 70 megapixels at most" in result.stderr


def test_a_useless_teaching_folder_is_explained(crops, tmp_path):
    assert "add --cropped" in read(crops, "a.png").stderr
    result = read(tmp_path / "nowhere", "--lang", "ja", "a.png")
    assert (result.exit_code, "2面以上の写真" in result.stderr) == (1, True)


def test_without_the_extra_it_says_what_to_install(crops, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    result = read(crops, "a.png")
    assert (result.exit_code, ".[camera]" in result.stderr) == (1, True)


def test_with_no_camera_chosen_opencv_is_not_loaded(tmp_path):
    with running(tmp_path, "--headless") as app:
        loaded = Path(f"/proc/{app.pid}/maps").read_text()
    assert "msgspec" in loaded
    assert "cv2" not in loaded and "numpy" not in loaded


@pytest.mark.slow
def test_from_a_video_file_to_the_journal(tmp_path):
    lying, six, again, last = (
        Die(3, 200, 120),
        Die(6, 400, 200, 30),
        Die(6, 250, 330, 170),
        Die(10, 440, 120, 260),
    )
    scenes = hold(Scene((lying,)), 0.3) + [Scene((lying,), light=Light(level)) for level in (0.4, 1.5)]
    scenes += reach(lying, take=False) + hold(Scene((lying,)), 0.3)
    for taken, thrown in ((lying, six), (six, again), (again, last)):
        scenes += reach(taken, take=True) + throw(thrown, rest=0.7)
    with open_table(tmp_path) as table:
        await_roll(table)
    taught_store(tmp_path / "camera")
    video = write_video(tmp_path / "evening.avi", scenes)
    (tmp_path / "settings.toml").write_text(f'[camera]\nsource = "{video}"\n')
    with running(tmp_path, "--headless"):
        wait_for(lambda: time.sleep(0.1) or read_game(tmp_path).head.rolls == 3, seconds=60)
    with open_table(tmp_path) as table:
        assert rolls(table) == [(6, "camera"), (6, "camera"), (10, "camera")]
