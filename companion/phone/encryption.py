"""An encrypted link's messages: NaCl boxes, under keys that each end makes for that link alone.

`static/encryption.js` is the other end.
"""

from itertools import count

from msgspec import json
from nacl.public import Box, PrivateKey, PublicKey

FROM_PHONE, FROM_TABLE = 0, 1


class Cipher:
    def __init__(self, phones_key: bytes) -> None:
        own = PrivateKey.generate()
        self.public_key = bytes(own.public_key)
        self._box = Box(own, PublicKey(phones_key))
        self._sent, self._received = count(), count()

    def encrypt(self, message: bytes, block: int) -> bytes:
        """A JSON string. Spaces fill the message up to whole blocks, so that its length tells nothing."""
        padded = message + b" " * (-len(message) % block)
        return json.encode(self._box.encrypt(padded, _nonce(FROM_TABLE, next(self._sent))).ciphertext)

    def decrypt(self, data: str | bytes) -> bytes:
        """Only the phone's next message opens: not a repeat, one of ours, or one from another link."""
        return self._box.decrypt(json.decode(data, type=bytes), _nonce(FROM_PHONE, next(self._received)))


def _nonce(sender: int, number: int) -> bytes:
    return bytes([sender]) + number.to_bytes(Box.NONCE_SIZE - 1)
