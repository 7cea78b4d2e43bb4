"""The kiosk as a device: its light, its rotation, its hotspot and its power."""
