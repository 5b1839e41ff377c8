"""The address at which other people's devices reach the site."""

import os
import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# `ssq serve` tells its workers here which address and port it listens on.
LISTENING, PORT = "_SSQ_LISTENING", "_SSQ_PORT"

# Containers, virtual machines and VPNs, none of which a phone on the Wi-Fi is part of.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|podman|cni|vmnet|vbox|u?tun|tap|wg|zt)"
    r"|virtual|vmware|vpn|tailscale",
    re.IGNORECASE,
)
# Likeliest first.
_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be its Wi-Fi first. Nothing is sent to learn."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((is_virtual, [address not in n for n in _HOME_NETWORKS], address))
    real = [entry for entry in ranked if not entry[0]]
    return [str(address) for *_, address in sorted(real or ranked)]


def is_everywhere(host: str) -> bool:
    """Whether listening on this host lets every network in."""
    address = parsed(host)
    return bool(address and address.is_unspecified)


def is_local(url: str) -> bool:
    """Whether an address means "this computer" to whoever opens it."""
    host = urlsplit(url).hostname or ""
    if address := parsed(host):
        return address.is_loopback or address.is_unspecified
    return host.rpartition(".")[2] == "localhost"


def plain_url(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def tunnel_file() -> Path:
    """Where the worker that learns a tunnel's address leaves it for the others."""
    return Path(settings.DATA_DIR) / "tunnel_address"


def tunnel_url() -> str:
    """Empty if there is no tunnel, or the host has not signed in through it yet."""
    try:
        return tunnel_file().read_text() if settings.TUNNEL else ""
    except FileNotFoundError:
        return ""


def site_url(request: HttpRequest) -> str:
    """The start of a link for someone else. The host may be browsing on 127.0.0.1; they are not."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    url = f"{request.scheme}://{request.get_host()}"
    if not request.is_secure() and (tunnel := tunnel_url()):
        return tunnel
    if is_local(url) and is_everywhere(os.environ.get(LISTENING, "")) and (lan := lan_addresses()):
        return plain_url(lan[0], request.get_port())
    return url


def present_url(earlier: str) -> str:
    """The start of a link when there is no request to go by, only an address that once worked."""
    if known := settings.SITE_URL or tunnel_url():
        return str(known)
    listening = os.environ.get(LISTENING)
    if not listening or settings.TRUSTED_PROXIES or _is_lasting(earlier):
        return earlier
    host = urlsplit(earlier).hostname or ""
    if not is_everywhere(listening):
        host = listening
    elif is_local(earlier) or not _is_own(host):
        host = next(iter(lan_addresses()), "127.0.0.1")
    return plain_url(host, os.environ[PORT])


def _is_lasting(url: str) -> bool:
    """A name or a public address that the host set up, not one lent by a router or a tunnel."""
    address = parsed(urlsplit(url).hostname or "")
    return not (url.startswith("https:") or is_local(url) or (address and address.is_private))


def _is_own(host: str) -> bool:
    return any(ip.ip == host for adapter in ifaddr.get_adapters() for ip in adapter.ips)
