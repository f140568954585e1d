"""This machine's addresses and names, and announcing scorekeeper.local."""

import ipaddress
import logging
import re
import socket
import threading
from dataclasses import dataclass

import ifaddr
import zeroconf

LOCAL_NAME = "scorekeeper.local"
DEFAULT_PORT = 8421
# What home routers add to a machine's name. No stranger can register a name under these.
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "fritz.box", "localdomain", "internal")
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|podman|vmnet|vboxnet|u?tun|tap|wg|zt|ppp|ipsec|gpd|cscotun|feth)"
    r"|^(bridge[0-9]{3}|vmenet|vnic|p2p-|cni|flannel|incus|mpqemu|waydroid)"
    r"|virtual|wi-?fi direct|loopback|bluetooth|vmware|parallels|hyper-v"
    r"|vpn|wireguard|wintun|tunnel|tailscale|zerotier|nordlynx|proton|mullvad|warp"
    r"|anyconnect|fortinet|pangp|juniper|hamachi",
    re.IGNORECASE,
)
_CARRIERS = ipaddress.ip_network("100.64.0.0/10")
POINT_TO_POINT = 2  # bits or fewer for the other machines

log = logging.getLogger(__name__)


def reachable_at(host: str) -> list[str]:
    """The addresses at which other devices can reach a server bound to `host`, the likeliest first."""
    if host not in ("0.0.0.0", "::"):
        return [] if host == "localhost" or host == "::1" or host.startswith("127.") else [host]
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            if ip.is_IPv6 == (host == "::") and not (address.is_loopback or address.is_link_local):
                is_tunnel = address.max_prefixlen - ip.network_prefix <= POINT_TO_POINT or address in _CARRIERS
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranked.append((is_virtual, is_tunnel, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(ranked, key=lambda entry: entry[:-1])]


def url(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}/" if ":" in host else f"{scheme}://{host}:{port}/"


def host_names(host: str) -> set[str]:
    own = socket.gethostname().lower()
    short = own.split(".")[0]
    return {"localhost", LOCAL_NAME, host.lower(), own, short, *(f"{short}.{domain}" for domain in HOME_DOMAINS)}


@dataclass(frozen=True)
class Ports:
    """Where the server listens. Its addresses are looked up each time, since networks come and go."""

    host: str
    port: int
    secure_port: int | None = None

    @property
    def own_host(self) -> str:
        return {"0.0.0.0": "localhost", "::": "::1"}.get(self.host, self.host)

    @property
    def own(self) -> str:
        return url(self.own_host, self.port)

    def hosts(self, known_to_work: str = "") -> list[str]:
        return sorted(reachable_at(self.host), key=lambda host: host != known_to_work)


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
