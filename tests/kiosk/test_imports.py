import subprocess
import sys

SCRIPT = """
import sys
from tests.kiosk.driver import window
window("800x480")
import companion.kiosk.app
print(*sys.modules)
"""


def test_the_kiosk_loads_no_devices_library_until_the_device_is_used():
    loaded = set(subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split())
    assert "companion.camera.service" in loaded
    assert not loaded & {"cv2", "numpy", "bleak", "serial", "gpiozero", "reportlab"}
