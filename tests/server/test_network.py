import ifaddr
import pytest

from scorekeeper.server.network import reachable_at

REAL, VIRTUAL = "10.0.0.5", "192.168.137.1"


def ranked(monkeypatch, real, virtual):
    """The virtual adapter comes first and has the likelier address, so only its name can put it last."""
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in ((virtual, VIRTUAL), (real, REAL))
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return reachable_at("0.0.0.0")


@pytest.mark.parametrize(
    "name",
    [
        *"bridge100 bridge101 vmenet0 vnic0 p2p-wlan0-0 docker0 cni0 incusbr0 mpqemubr0 waydroid0".split(),
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "Microsoft Hosted Network Virtual Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "Microsoft KM-TEST Loopback Adapter",
        "Bluetooth Device (Personal Area Network)",
    ],
)
def test_a_virtual_adapter_is_offered_last(monkeypatch, name):
    assert ranked(monkeypatch, "en0", name) == [REAL, VIRTUAL]


@pytest.mark.parametrize(
    "name",
    [*"eth0 wlan0 wlp3s0 br0 bridge0".split(), "Intel(R) Wi-Fi 6E AX211 160MHz", "Realtek PCIe GbE Family Controller"],
)
def test_a_real_adapter_is_not_taken_for_a_virtual_one(monkeypatch, name):
    assert ranked(monkeypatch, name, "docker0") == [REAL, VIRTUAL]
