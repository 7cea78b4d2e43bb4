"""bluezoo, fixed so that a device can connect twice: 1.0.2 never withdraws its services."""

from bluezoo.bluezoo import main
from bluezoo.device import Device

disconnect = Device.disconnect


async def disconnect_fully(device, uuid=None):
    await disconnect(device, uuid)
    await device.ServicesResolved.set_async(False)
    while device.services:
        _, link = device.services.popitem()
        if subscription := getattr(link, "client_props_changed_subscription", None):
            subscription.unsubscribe()
        device.adapter.mock.remove_object(link)


Device.disconnect = disconnect_fully
main()
