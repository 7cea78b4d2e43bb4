"""One phone's link. Each has its own sender, so one that stops reading delays nobody."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import msgspec
from aiohttp import WSCloseCode
from msgspec.json import encode
from msgspec.structs import replace
from nacl.exceptions import CryptoError

from companion.analysis.service import Analyses
from companion.background.supervisor import report
from companion.core import Message, Refusal
from companion.phone import messages, protocol
from companion.phone.big_screen.panels import panels_for
from companion.phone.big_screen.show import Show
from companion.phone.big_screen.state import big_for
from companion.phone.channel import Channel
from companion.phone.coach import hint_for, why_for
from companion.phone.editions import Editions
from companion.phone.encryption import Cipher
from companion.phone.lessons import lessons_for
from companion.phone.new_game import form_for
from companion.phone.orders import command_for, uses_disk
from companion.phone.past_games import past_games_for
from companion.phone.people import people_for
from companion.phone.state import charts_for, guide_for, keys_for, ledger_for, state_for, story_for
from companion.playtest.inbox import Inbox, Sent
from companion.table.commands import Command
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.text import Language, Words

KEY_RENEWED, SUPERSEDED = 4001, 4002  # close codes
ENCRYPTED_ONLY = f"A token of over {protocol.LONGEST_PLAIN_TOKEN} characters needs an encrypted link."
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
# Encrypted messages are padded to these lengths. Each is far more than its kind needs, since a message that
# only just took a second block would give away something of a secret in it.
SHORT_BLOCK, STATE_BLOCK, LINES_BLOCK = 2 * 1024, 24 * 1024, 128 * 1024
SAME = b'{"type":"same"}'  # stands for the state that the phone has fetched already


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 4096
    rate: float = 20  # messages a second from one phone; it is read more slowly beyond that
    burst: int = 40
    phones: int = 32  # a seated phone gets in beyond that
    sockets: int = 384  # of any kind: a browser holds about seven, and `select` stops at 1,024 files
    silent_seconds: float = 30  # a phone pings more often than this, so a quiet socket is dead


class Links(Protocol):
    """All the links, as one of them needs them."""

    def admit(self, link: "Link", token: str) -> bool: ...

    def supersede_older(self, link: "Link", token: str) -> None: ...


@dataclass(frozen=True)
class Shared:
    table: Table
    limits: Limits
    links: Links
    editions: Editions
    inbox: Inbox
    show: Show
    analyses: Analyses


class Link:
    def __init__(self, channel: Channel, key: str, shared: Shared) -> None:
        self.heard_at = time.monotonic()
        self.token: str | None = None  # once it is admitted
        self.superseded_for: set[str] = set()  # the phones that have given an order on a newer link
        self._channel = channel
        self._cipher: Cipher | None = None
        self._transport = channel.transport
        self._key = key
        self._shared = shared
        self._table = shared.table
        self._hello: protocol.Hello | None = None
        self._stranger = secrets.token_urlsafe()  # stands for a big screen, so that it is no phone
        self._wake = asyncio.Event()
        self._shown: Snapshot | None = None
        self._shown_editions: tuple[Sent, ...] = ()
        self._shown_revision: int | None = None  # of the big screen's show
        self._sent = b""
        self._coaching: asyncio.Task[None] | None = None
        self._allowance = float(shared.limits.burst)

    @property
    def seated(self) -> bool:
        return self.token is not None and self._table.snapshot.seating.seat_of(self.token) is not None

    def abort(self) -> None:
        self._transport.abort()

    def wake(self) -> None:
        if self._is_behind():
            self._wake.set()

    def _is_behind(self) -> bool:
        if self._shown_revision not in (None, self._shared.show.revision):
            return True
        return self._table.snapshot is not self._shown or self._shared.inbox.waiting != self._shown_editions

    async def run(self) -> None:
        sender = asyncio.create_task(self._follow())
        try:
            while (message := await self._channel.receive()) is not None:
                await self._keep_to_rate()
                await self._receive(message)
        except Exception as error:
            self._fail(error)
        finally:
            tasks = [task for task in (sender, self._coaching) if task]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _fail(self, error: Exception) -> None:
        """After a bug, this phone reconnects: left open, it would show an old state as live."""
        if not isinstance(error, ConnectionError):
            report("phones", error)
            self.abort()

    async def _follow(self) -> None:
        try:
            while True:
                await self._wake.wait()
                self._wake.clear()
                await self._send_state()
        except Exception as error:
            self._fail(error)

    async def _send_state(self, seen: str | None = None) -> None:
        """Only ever the latest state, and only if it differs: silence must give nothing away either."""
        snapshot = self._table.snapshot
        if snapshot.seating.key != self._key:
            await self._channel.close(KEY_RENEWED)
        elif self._hello and self._is_behind():
            self._shown, self._shown_editions = snapshot, self._shared.inbox.waiting
            if self._hello.view:
                await self._send_big_state(snapshot, self._hello)
                return
            state = state_for(snapshot, self._hello.token, self._hello.lang, self._shown_editions)
            if state != self._sent:
                self._sent = state
                await self._send(SAME if seen and seen == protocol.etag(state) else state, STATE_BLOCK)

    async def _send_big_state(self, snapshot: Snapshot, hello: protocol.Hello) -> None:
        show, keys = self._shared.show, keys_for(snapshot, hello.token, hello.lang)
        show.follow(snapshot.play, self._table.waiting_moments)
        self._shown_revision = show.revision
        big = snapshot.play and big_for(snapshot.play, show, hello.lang)
        if (state := encode(keys | {"big": big})) != self._sent:
            self._sent = state
            await self._send(encode(keys | {"big": big and replace(big, elapsed=show.elapsed)}), STATE_BLOCK)

    async def _send(self, message: bytes, block: int = SHORT_BLOCK) -> None:
        await self._channel.send(self._cipher.encrypt(message, block) if self._cipher else message)

    async def _keep_to_rate(self) -> None:
        now, limits = time.monotonic(), self._shared.limits
        self._allowance = min(limits.burst, self._allowance + (now - self.heard_at) * limits.rate) - 1
        self.heard_at = now
        if self._allowance < 0:
            await asyncio.sleep(-self._allowance / limits.rate)

    async def _receive(self, data: str | bytes) -> None:
        try:
            data = self._cipher.decrypt(data) if self._cipher else data
        except (CryptoError, *UNREADABLE):  # anyone can post to a polled link, so the phone is not to blame
            await self._channel.close(WSCloseCode.POLICY_VIOLATION, b"not this link's next message")
            return
        try:
            request = protocol.DECODER.decode(data)
        except UNREADABLE as error:
            await self._channel.close(WSCloseCode.INVALID_TEXT, ascii(str(error)).encode()[:120])
            return
        if self._table.snapshot.seating.key != self._key:
            await self._channel.close(KEY_RENEWED)
        elif isinstance(request, protocol.Encrypt):
            await self._start_encrypting(request.key)
        elif isinstance(request, protocol.Hello):
            await self._greet(request)
        elif not (hello := self._hello):
            await self._channel.close(WSCloseCode.POLICY_VIOLATION, b"say hello first")
        elif isinstance(request, protocol.Order) and hello.view:
            await self._send(
                encode(messages.Reply(request.id, Words(hello.lang)("phone.refuse.only_watches")))
            )
        elif isinstance(request, protocol.Order):
            await self._obey(request, hello)
        elif isinstance(request, protocol.Ping):
            await self._send_state()  # so that a pong means "you are up to date"
            await self._send(encode(messages.Pong()))
        else:
            await self._answer(request, hello.token, hello.lang)

    async def _start_encrypting(self, phones_key: bytes) -> None:
        if self._hello or self._cipher:
            await self._channel.close(WSCloseCode.POLICY_VIOLATION, b"encrypt must come first")
            return
        try:
            self._cipher = Cipher(phones_key)
        except CryptoError:
            await self._channel.close(WSCloseCode.INVALID_TEXT, b"not a usable key")
            return
        await self._channel.send(encode(protocol.Encrypt(self._cipher.public_key)))

    async def _greet(self, hello: protocol.Hello) -> None:
        if hello.view:
            hello = replace(hello, token=self._stranger)
        if len(hello.token) > protocol.LONGEST_PLAIN_TOKEN and not self._cipher:
            await self._channel.close(WSCloseCode.INVALID_TEXT, ENCRYPTED_ONLY.encode())
        elif hello.token == self.token or self._shared.links.admit(self, hello.token):
            self._hello, self._shown, self._shown_revision = hello, None, None
            self._table.clock.hear(hello.now // 1000, hello.zone)
            await self._send_state(hello.seen)
        else:
            await self._channel.close(WSCloseCode.TRY_AGAIN_LATER, b"the table is full")

    async def _answer(self, question: protocol.Question, token: str, lang: Language) -> None:
        """Those that walk a whole game, or every game, are built off the loop."""
        snapshot, editions = self._table.snapshot, self._shared.editions
        match question:
            case protocol.Ledger(page):
                await self._send(
                    await asyncio.to_thread(ledger_for, snapshot, token, lang, page), LINES_BLOCK
                )
            case protocol.Story(page):
                await self._send(await asyncio.to_thread(story_for, snapshot, token, lang, page), LINES_BLOCK)
            case protocol.Guide():
                await self._send(await asyncio.to_thread(guide_for, snapshot, lang))
            case protocol.Lessons(read):
                await self._send(await asyncio.to_thread(lessons_for, snapshot, token, lang, read))
            case protocol.Charts():
                await self._send(await asyncio.to_thread(charts_for, snapshot))
            case protocol.Panels():
                await self._send(await asyncio.to_thread(panels_for, snapshot, self._shared.analyses, lang))
            case protocol.Hint(prompt):
                await self._ask_coach(partial(hint_for, self._table, token, lang, prompt))
            case protocol.Why(page):
                await self._ask_coach(partial(why_for, snapshot, lang, page))
            case protocol.Setup():
                await self._send(await asyncio.to_thread(form_for, snapshot, self._table.folder, lang))
            case protocol.Past(pages):
                await self._send(await asyncio.to_thread(past_games_for, snapshot, token, lang, pages))
            case protocol.People(person):
                await self._send(await asyncio.to_thread(people_for, snapshot, token, lang, person))
            case protocol.Timer():
                await self._send(encode(messages.TimeLeft(snapshot.timer.left if snapshot.timer else 0)))
            case protocol.Editions(upload):
                if upload:
                    editions.expect(upload, token)
                await self._send(await editions.overview(token, lang))

    async def _ask_coach(self, answer: Callable[[], bytes]) -> None:
        """Its worker may take seconds to start, and pings must be answered meanwhile."""

        async def reply() -> None:
            try:
                await self._send(await asyncio.to_thread(answer))
            except Exception as error:
                self._fail(error)

        if self._coaching:
            await self._coaching
        self._coaching = asyncio.create_task(reply())

    async def _obey(self, order: protocol.Order, hello: protocol.Hello) -> None:
        """A link's next message is not read until this returns, so its orders keep their order."""
        if await self._close_if_superseded(hello.token):
            return
        self._shared.links.supersede_older(self, hello.token)
        table, why = self._table, None
        try:
            command = await self._command_for(order, hello.token)
            if await self._close_if_superseded(hello.token):  # while the disk was read
                return
            await asyncio.wrap_future(table.submit(command))
        except Refusal as refusal:
            why = refusal.message
        except Exception as bug:  # with no reply, the phone would send the order again for ever
            report("phones", bug)
            why = Message("fault.order")
        await self._send_state()
        play = table.snapshot.play
        error = Words(hello.lang, play.setup.players if play else ()).say(why) if why else None
        await self._send(encode(messages.Reply(order.id, error)))

    async def _command_for(self, order: protocol.Order, token: str) -> Command:
        snapshot, inbox = self._table.snapshot, self._shared.inbox
        if uses_disk(order, inbox):
            return await asyncio.to_thread(command_for, order, token, snapshot, inbox)
        return command_for(order, token, snapshot)

    async def _close_if_superseded(self, token: str) -> bool:
        """An order may have been stuck on its way while later ones counted."""
        if superseded := token in self.superseded_for:
            await self._channel.close(SUPERSEDED, b"this phone has given an order on a newer link")
        return superseded
