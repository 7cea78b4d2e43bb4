"""The pen that games draw their pictures with, once, for the kiosk, the phones and paper."""
