"""A script's end of an encrypted link."""

import base64
import itertools
import json

from nacl.public import Box, PrivateKey, PublicKey


class EncryptedSocket:
    """Either kind of socket, encrypted as phone-protocol.md describes."""

    def __init__(self, socket):
        self.socket, self.sent, self.received = socket, itertools.count(), itertools.count()

    async def open(self):
        own = PrivateKey.generate()
        await self.socket.send_json(
            {"type": "encrypt", "key": base64.b64encode(bytes(own.public_key)).decode()}
        )
        answer = json.loads(await self.socket.receive_str(timeout=20))
        self.box = Box(own, PublicKey(base64.b64decode(answer["key"])))
        return self

    def encrypt(self, message):
        padded = json.dumps(message).encode().ljust(2048)
        return base64.b64encode(self.box.encrypt(padded, next(self.sent).to_bytes(24)).ciphertext).decode()

    def decrypt(self, data):
        nonce = b"\1" + next(self.received).to_bytes(23)
        return self.box.decrypt(base64.b64decode(json.loads(data)), nonce).decode()

    async def send_json(self, message):
        await self.socket.send_json(self.encrypt(message))

    async def receive_str(self, timeout=None):
        return self.decrypt(await self.socket.receive_str(timeout=timeout))
