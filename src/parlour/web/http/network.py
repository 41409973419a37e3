"""Where phones can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

from parlour.web.http.call import Call

# Containers, virtual machines and tunnels have private addresses too, which a phone can't reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "tun", "utun", "wg", "tailscale")
# Windows gives a description instead of a name, such as "Hyper-V Virtual Ethernet Adapter".
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "tunnel", "tap-", "wintun", "wireguard", "zerotier", "loopback")


def address_for_phones(call: Call) -> str:
    """`--public-url`, or else the address that the caller used, unless that is loopback and `--lan` has a better."""
    if call.settings.public_url:
        return call.settings.public_url
    url = call.request.base_url
    if call.settings.lan and url.hostname in ("localhost", "127.0.0.1", "0.0.0.0") and (addresses := lan_addresses()):
        url = url.replace(hostname=addresses[0])
    return str(url).removesuffix("/")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first. They are read from its interfaces: nothing is sent."""
    found = [
        (_is_virtual(adapter.nice_name) or _is_virtual(ip.nice_name), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda one: (one[0], not one[1].is_private))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def _is_virtual(name: str) -> bool:
    name = name.lower()
    return name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
