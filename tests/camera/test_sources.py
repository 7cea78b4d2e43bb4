"""No camera is opened: OpenCV's capture and Picamera2 are stood in for."""

import sys
from unittest import mock

import cv2
import pytest

from companion.camera import sources
from companion.core import Refusal
from tests.camera.render import FPS, Die, Scene, write_video

MODULE_3 = {(1536, 864): 120.13, (2304, 1296): 56.03, (4608, 2592): 14.35}
HIGH_QUALITY = {(1332, 990): 120.05, (2028, 1080): 50.03, (2028, 1520): 40.01, (4056, 3040): 10.0}


def modes(rates):
    return [{"size": size, "fps": fps, "bit_depth": 10} for size, fps in rates.items()]


def fault(call, *args):
    with pytest.raises(Refusal) as caught:
        call(*args)
    return caught.value.message.key.removeprefix("camera.fault.")


def test_a_webcam_missing_busy_working_and_unplugged(tmp_path, monkeypatch):
    capture = mock.create_autospec(cv2.VideoCapture, instance=True)
    opened = mock.Mock(return_value=capture)
    monkeypatch.setattr(sources, "WEBCAMS", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", opened)
    (tmp_path / "usb-Cam-video-index1").touch()  # its metadata, not its picture
    assert fault(sources.open_source, "usb") == "missing"
    (device := tmp_path / "usb-Cam-video-index0").touch()
    capture.grab.return_value = False
    assert fault(sources.open_source, "usb") == "busy"
    capture.release.assert_called_once()
    capture.grab.return_value, capture.retrieve.return_value = True, (True, "frame")
    webcam = sources.open_source("usb")
    opened.assert_called_with(str(device), cv2.CAP_V4L2)
    assert fault(sources.open_source, "usb2") == "missing"
    (second := tmp_path / "usb-Other-video-index0").touch()
    sources.open_source("usb2")
    opened.assert_called_with(str(second), cv2.CAP_V4L2)
    webcam.grab(False)
    capture.retrieve.assert_not_called()
    assert webcam.retrieve() == "frame"
    capture.grab.return_value = False
    assert fault(webcam.grab, True) == "stopped"
    device.unlink()
    assert fault(webcam.grab, True) == "missing"


def test_a_pi_camera_uninstalled_missing_busy_working_and_loose(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    assert fault(sources.open_source, "pi") == "no_picamera2"
    library = mock.MagicMock()
    monkeypatch.setitem(sys.modules, "picamera2", library)
    library.Picamera2.side_effect = RuntimeError
    for cameras, expected in (([], "missing"), ([{"Model": "imx708"}], "busy")):
        library.Picamera2.global_camera_info.return_value = cameras
        assert fault(sources.open_source, "pi") == expected
    library.Picamera2.side_effect, camera = None, library.Picamera2.return_value
    camera.sensor_modes = modes(MODULE_3)
    source = sources.open_source("pi")
    source.grab(False)
    camera.capture_array.assert_not_called()
    assert source.retrieve() is camera.capture_array.return_value  # as for a glance at the mat
    source.grab(True)
    assert source.retrieve() is camera.capture_array.return_value
    camera.capture_array.side_effect = TimeoutError
    assert fault(source.grab, True) == "stopped"
    source.close()
    assert [name for name, *_ in camera.method_calls[-2:]] == ["cancel_all_and_flush", "close"]


def test_a_video_pauses_while_unwanted_and_stays_on_its_last_frame(tmp_path):
    video = sources.open_source(str(write_video(tmp_path / "a.avi", [Scene(), Scene((Die(1),))])))
    seen = [
        (round(video.grab(wanted) * FPS), video.retrieve()[225, 305, 2] > 100) for wanted in (0, 1, 0, 1, 1)
    ]
    assert seen == [(0, False), (1, False), (1, False), (2, True), (3, True)]


def test_only_a_local_video_file_is_played(tmp_path):
    (tmp_path / "notes.avi").write_text("not a video")
    assert fault(sources.open_source, str(tmp_path / "notes.avi")) == "not_video"
    with mock.patch.object(cv2, "VideoCapture") as opened:
        for name in (str(tmp_path / "gone.avi"), str(tmp_path), "rtsp://127.0.0.1/tray"):
            assert fault(sources.open_source, name) == "no_file"
    opened.assert_not_called()


@pytest.mark.parametrize(
    ("rates", "size", "fps"),
    [
        (MODULE_3, (4608, 2592), 14.35),
        (HIGH_QUALITY, (2028, 1520), 15),
        ({(1456, 1088): 60}, (1456, 1088), 15),
    ],
)
def test_a_pi_camera_has_as_many_real_pixels_as_its_picture(monkeypatch, rates, size, fps):
    monkeypatch.setitem(sys.modules, "picamera2", library := mock.MagicMock())
    camera = library.Picamera2.return_value
    camera.sensor_modes = modes(rates)
    sources.open_source("pi")
    asked = camera.create_video_configuration.call_args.kwargs
    assert (asked["sensor"]["output_size"], asked["controls"]["FrameRate"]) == (size, fps)
