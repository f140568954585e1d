"""This machine's addresses and names, and announcing scorekeeper.local."""

import ipaddress
import logging
import socket
import threading

import ifaddr
import zeroconf

LOCAL_NAME = "scorekeeper.local"
DEFAULT_PORT = 8421
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "hyper-v", "tun", "utun", "tailscale")

log = logging.getLogger(__name__)


def reachable_at(host: str) -> list[str]:
    """The addresses at which other devices can reach a server bound to `host`, the likeliest first."""
    if host not in ("0.0.0.0", "::"):
        return [] if host == "localhost" or host == "::1" or host.startswith("127.") else [host]
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv6 == (host == "::")
    ]
    parsed = [(virtual, ipaddress.ip_address(text)) for virtual, text in found]
    usable = [(virtual, address) for virtual, address in parsed if not (address.is_loopback or address.is_link_local)]
    return [str(address) for _, address in sorted(usable, key=lambda pair: pair[0])]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def host_names(host: str) -> set[str]:
    own = socket.gethostname().lower()
    return {"localhost", LOCAL_NAME, host.lower(), own, f"{own.split('.')[0]}.local"}


class Announcer:
    """Answers for scorekeeper.local by multicast DNS. It takes a second or two, so it runs beside the start-up."""

    def __init__(self, addresses: list[str], port: int) -> None:
        self._zeroconf: zeroconf.Zeroconf | None = None
        self._thread = threading.Thread(target=self._announce, args=(addresses, port), daemon=True)
        self._thread.start()

    def _announce(self, addresses: list[str], port: int) -> None:
        try:
            kind = "_http._tcp.local."
            service = zeroconf.ServiceInfo(
                kind, f"Scorekeeper.{kind}", port, parsed_addresses=addresses, server=f"{LOCAL_NAME}."
            )
            self._zeroconf = zeroconf.Zeroconf(interfaces=addresses)
            self._zeroconf.register_service(service, allow_name_change=True)
        except (OSError, ValueError, RuntimeError, zeroconf.Error):
            log.warning("%s could not be announced: use the numeric address.", LOCAL_NAME)

    def close(self) -> None:
        if self._zeroconf and not self._thread.is_alive():
            self._zeroconf.close()
