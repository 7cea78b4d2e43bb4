"""Reads an ordinary die, and the printed cards and dials, under a fixed camera.

`service` runs the cameras, and passes each frame to a pipeline in `die` or `mat`. The kiosk sees `status`.
docs/developing/camera-method.md describes the method.

This file, `limits`, `service` and `status` load neither NumPy nor OpenCV.
"""

import os

from companion.core import Refusal


def load_opencv() -> None:
    """Call before importing the other modules. It limits OpenCV to one core, leaving the rest to the game."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # we say what is wrong ourselves, and only once
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # seconds to wait for a frame
    try:
        import cv2
    except ImportError:
        raise Refusal("camera.fault.no_opencv") from None
    cv2.setNumThreads(1)
