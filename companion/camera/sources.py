"""Where pictures come from: a USB webcam, a Pi camera module or a video file."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import cv2

from companion.camera.images import Image
from companion.core import Refusal

SIZE = (1920, 1080)
PI_SIZE = (1920, 1440)  # most modules' sensors are 4:3, and another shape would spoil a marked tray
FPS = 15
WEBCAMS = Path("/dev/v4l/by-id")  # on a Pi, /dev/video0 may be a codec or the camera connector
USB = ("usb", "usb2")  # the webcams, in the order of their names
PI_WAIT_SECONDS = 3.0


class Source(Protocol):
    """Any of these raises a Refusal that says what is wrong with the camera."""

    def grab(self, wanted: bool) -> float:
        """Wait for the next frame, without decoding it. Returns its time in seconds."""

    def retrieve(self) -> Image:
        """That frame, in blue, green and red."""

    def close(self) -> None: ...


def open_source(name: str) -> Source:
    if name == "pi":
        return PiCamera()
    if name in USB:
        found = sorted(WEBCAMS.glob("*-video-index0"))[USB.index(name) :]
        if not found:
            raise Refusal("camera.fault.missing")
        return Webcam(found[0])
    path = Path(name).expanduser().absolute()  # never a URL, which OpenCV would fetch
    return Webcam(path) if str(path).startswith(("/dev/video", "/dev/v4l/")) else VideoFile(path)


class Webcam:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise Refusal("camera.fault.missing")
        if not os.access(path, os.R_OK | os.W_OK):
            raise Refusal("camera.fault.forbidden")
        self._path = path
        self._capture = cv2.VideoCapture(str(path), cv2.CAP_V4L2)
        # Uncompressed, USB 2 carries only about 5 such frames a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        self._capture.set(cv2.CAP_PROP_FPS, FPS)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)  # a longer queue holds old frames while a slow Pi reads
        if not self._capture.grab():
            self.close()
            raise Refusal("camera.fault.busy")

    def grab(self, wanted: bool) -> float:
        """Unwanted frames are taken too, or the driver's queue would hold stale ones."""
        if not self._capture.grab():
            raise Refusal("camera.fault.stopped" if self._path.exists() else "camera.fault.missing")
        return time.monotonic()

    def retrieve(self) -> Image:
        decoded, frame = self._capture.retrieve()
        if not decoded:
            raise Refusal("camera.fault.stopped")
        return frame

    def close(self) -> None:
        self._capture.release()


def _sharp_enough(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest sensor mode that need not be enlarged, or else the largest.

    Left to choose, Picamera2 runs a Module 3 at 2304×1296, which is 1,728 pixels across at 4:3.
    """
    by_size = sorted(modes, key=lambda mode: mode["size"][::-1])
    enough = (mode for mode in by_size if mode["size"][0] >= PI_SIZE[0] and mode["size"][1] >= PI_SIZE[1])
    return next(enough, by_size[-1])


class PiCamera:
    """Picamera2 and libcamera raise many kinds of error, so any counts as the camera's fault."""

    def __init__(self) -> None:
        try:
            from picamera2 import Picamera2
        except Exception:  # also when it was built against another NumPy
            raise Refusal("camera.fault.no_picamera2") from None
        self._camera: Any = None
        self._frame: Image | None = None
        present = False
        try:
            present = bool(Picamera2.global_camera_info())
            camera = self._camera = Picamera2()
            main = {"size": PI_SIZE, "format": "RGB888"}  # which is blue, green, red in memory
            mode = _sharp_enough(camera.sensor_modes)
            sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
            controls = {"FrameRate": min(FPS, mode["fps"])}
            camera.configure(
                camera.create_video_configuration(main=main, sensor=sensor, controls=controls, buffer_count=4)
            )
            if "AfMode" in camera.camera_controls:
                camera.set_controls({"AfMode": 2})  # continuous; a Module 3 starts focused far away
            camera.start()
        except Exception:
            self.close()
            raise Refusal("camera.fault.busy" if present else "camera.fault.missing") from None

    def grab(self, wanted: bool) -> float:
        try:
            if wanted:
                self._frame = self._camera.capture_array("main", wait=PI_WAIT_SECONDS)
            else:
                self._frame = None
                self._camera.capture_metadata(wait=PI_WAIT_SECONDS)
        except Exception:
            raise Refusal("camera.fault.stopped") from None
        return time.monotonic()

    def retrieve(self) -> Image:
        if self._frame is None:  # it was not wanted then, so the next will do
            self.grab(True)
        assert self._frame is not None
        return self._frame

    def close(self) -> None:
        if not self._camera:
            return
        with suppress(Exception):  # it is being closed because it has failed
            self._camera.cancel_all_and_flush()  # or closing would wait for a frame that never comes
        with suppress(Exception):
            self._camera.close()


class VideoFile:
    """Plays at its own speed and drops no frame. It pauses while unwanted, and stays on its last frame."""

    def __init__(self, path: Path) -> None:
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a closed folder)
            raise Refusal("camera.fault.no_file", name=path.name)
        self._capture = cv2.VideoCapture(str(path))
        decoded, self._frame = self._capture.read()
        if not decoded:
            raise Refusal("camera.fault.not_video", name=path.name)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._gap = 1 / (rate if 1 <= rate <= 240 else FPS)
        self._count = 0
        self._next_at = time.monotonic()

    def grab(self, wanted: bool) -> float:
        time.sleep(max(0, self._next_at - time.monotonic()))
        self._next_at = time.monotonic() + self._gap
        if wanted:
            decoded, frame = self._capture.read() if self._count else (False, self._frame)
            self._frame = frame if decoded else self._frame
            self._count += 1
        return self._count * self._gap

    def retrieve(self) -> Image:
        return self._frame

    def close(self) -> None:
        self._capture.release()
