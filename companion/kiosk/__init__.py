"""The touchscreen. `display` opens the window, and so must be used before any screen is imported."""

import logging
import os

# Kivy reads these on import. Left alone, it would parse our arguments, write files and take over logging.
os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
os.environ.update(KIVY_WINDOW="sdl2", KIVY_TEXT="sdl2", KIVY_IMAGE="sdl2")
logging.getLogger("kivy").addHandler(logging.NullHandler())
