"""The Bluetooth side, through bleak. It does one job at a time: search, follow one die, or nothing."""

import asyncio
import logging
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bleak import BleakAdapter, BleakClient, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakError

from companion.core import Message
from companion.dice.pixels import messages
from companion.dice.pixels.messages import SERVICES, Advert, Identity, Throws
from companion.dice.router import RollRouter, cause_of

RETRY_SECONDS = 2.0
SCAN_SECONDS = 10.0
ANSWER_SECONDS = 10.0
BATTERY_SECONDS = 60.0
LOW_BATTERY = 15
UUIDS = [service.uuid for service in SERVICES]

# What a missing adapter or a lost die raises. Anything else is a bug.
RADIO_ERRORS: tuple[type[Exception], ...] = (BleakError, OSError, EOFError)
if sys.platform == "linux":  # where bleak passes on D-Bus's errors too
    from dbus_fast.errors import DBusFastError

    RADIO_ERRORS += (DBusFastError,)


class NotD12(Exception):
    pass


class Radio:
    def __init__(self, router: RollRouter, adapter: str, crashed: Callable[[], object]) -> None:
        self.nearby: tuple[Advert, ...] = ()
        self.fault: Message | None = None
        self.crash: Exception | None = None  # the bug that ended a job
        self._crashed = crashed
        self._router = router
        self._adapter = adapter
        self._wanted: tuple[str | None, bool] = (None, False)
        self._job: asyncio.Task[None] | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="bluetooth")
        self._thread.start()

    def switch_to(self, die: str | None, searching: bool) -> None:
        """Returns once the job before has let go of the adapter."""
        if (die, searching) != self._wanted:
            self._wanted = (die, searching)
            asyncio.run_coroutine_threadsafe(self._switch(die, searching), self._loop).result()

    def close(self) -> None:
        self.switch_to(None, False)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:  # which ends bleak's own tasks
            runner.get_loop().run_forever()

    async def _switch(self, die: str | None, searching: bool) -> None:
        # Cancel until it ends: an error during a job's clean-up swallows the cancellation.
        while self._job and not self._job.done():
            self._job.cancel()
            await asyncio.wait([self._job], timeout=3)
        self.nearby, self.fault = (), None
        if die:
            advice = Message("dice.pixels.lost_advice")
            self._router.report(f"pixels {die}", Message("dice.pixels.seeking"), advice)
        if searching:
            self._job = asyncio.create_task(self._do(self._search))
        elif die:
            self._job = asyncio.create_task(self._do(lambda: self._follow(die)))

    async def _do(self, job: Callable[[], Awaitable[None]]) -> None:
        try:
            await job()
        except Exception as error:  # for the supervised thread to raise
            self.crash = error
            self._crashed()

    async def _search(self) -> None:
        heard: dict[str, Advert] = {}

        def hear(_: BLEDevice, data: AdvertisementData) -> None:
            if (advert := _advert(data)) and heard.get(advert.id) != advert:
                heard[advert.id] = advert
                self.nearby = tuple(heard.values())
                self._router.mark_changed()

        while True:
            try:
                async with BleakScanner(hear, UUIDS, bluez={"adapter": self._adapter}):
                    self._report_fault(None)
                    await asyncio.sleep(SCAN_SECONDS)  # then restart: BlueZ can drop a scan silently
            except RADIO_ERRORS as error:
                self._report_fault(error)
                await asyncio.sleep(RETRY_SECONDS)

    def _report_fault(self, error: Exception | None) -> None:
        values = {"adapter": self._adapter, "cause": error and cause_of(error)}
        self.fault = Message("dice.pixels.no_radio_advice", values) if error else None
        self._router.mark_changed()

    async def _follow(self, die: str) -> None:
        source = f"pixels {die}"
        while True:
            try:
                device = await self._find(die)
            except RADIO_ERRORS as error:
                self._report_fault(error)
                self._router.report(source, Message("dice.pixels.no_radio"), self.fault)
            else:
                try:
                    if device:
                        await Connection(self._router, die).serve(device)
                except NotD12:
                    advice = Message("dice.pixels.not_d12_advice")
                    self._router.report(source, Message("dice.pixels.not_d12"), advice)
                    return
                except RADIO_ERRORS:  # it went to sleep or out of reach, at any step
                    logging.getLogger(__name__).debug("lost %s", die, exc_info=True)
                self._router.report(source, Message("dice.pixels.lost"), Message("dice.pixels.lost_advice"))
            await asyncio.sleep(RETRY_SECONDS)

    async def _find(self, die: str) -> BLEDevice | None:
        def is_ours(_: BLEDevice, data: AdvertisementData) -> bool:
            advert = _advert(data)
            return advert is not None and advert.id == die

        # If the app was killed, BlueZ still holds the die, and a connected die does not advertise.
        adapter = await BleakAdapter.get(bluez={"adapter": self._adapter})
        for device in await adapter.get_connected_devices(UUIDS):
            advert = messages.read_advert(device.name, {}, device.details["props"].get("ServiceData", {}))
            if advert and advert.id == die:
                return device
        return await BleakScanner.find_device_by_filter(
            is_ours, SCAN_SECONDS, service_uuids=UUIDS, bluez={"adapter": self._adapter}
        )


class Connection:
    """Starts knowing nothing, so a throw begun before a reconnection cannot end after it."""

    def __init__(self, router: RollRouter, die: str) -> None:
        self._router = router
        self._die = die
        self._source = f"pixels {die}"
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()  # None once the die has gone

    async def serve(self, device: BLEDevice) -> None:
        async with BleakClient(device, lambda _: self._inbox.put_nowait(None)) as client:
            service = next((each for each in SERVICES if client.services.get_service(each.uuid)), None)
            if not service:  # it left before its services were read
                raise ConnectionError
            async with asyncio.timeout(ANSWER_SECONDS):
                await client.start_notify(service.notify, lambda _, data: self._inbox.put_nowait(bytes(data)))
                await client.write_gatt_char(service.write, bytes([messages.WHO_ARE_YOU]), response=True)
                identity = await self._identity()
            if identity.id != self._die:
                return
            if not identity.d12:
                raise NotD12
            self._report(identity.battery)
            throws = Throws()
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(BATTERY_SECONDS):
                        await self._listen(throws)
                async with asyncio.timeout(ANSWER_SECONDS):
                    await client.write_gatt_char(service.write, bytes([messages.ASK_BATTERY]), response=True)

    async def _next(self) -> bytes:
        if (message := await self._inbox.get()) is None:
            raise ConnectionError
        return message

    async def _identity(self) -> Identity:
        while not (identity := messages.read_identity(await self._next())):
            pass
        return identity

    async def _listen(self, throws: Throws) -> None:
        while True:
            message = await self._next()
            if face := throws.feed(message):
                self._router.roll(self._source, face, self._router.table.snapshot)
            elif (battery := messages.read_battery(message)) is not None:
                self._report(battery)

    def _report(self, battery: int) -> None:
        values = {"die": self._die, "battery": min(battery, 100)}
        detail = Message("dice.pixels.low" if battery <= LOW_BATTERY else "dice.pixels.detail", values)
        self._router.report(self._source, Message("dice.pixels.ready", values), detail=detail)


def _advert(data: AdvertisementData) -> Advert | None:
    return messages.read_advert(data.local_name, data.manufacturer_data, data.service_data)
