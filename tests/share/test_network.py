"""Choosing the address and following the network, on made-up adapters and routes."""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_tui.share import listener, network, routes, server
from djinn_tui.share.messages import AppState, ShareRequest
from tests.keyboard import player, playing
from tests.kit import djinn
from tests.share.kit import listening, request
from tests.share.made_up import Networks, route
from tests.share.test_app import SHARE, shows

ALL = "0.0.0.0/0"
BRIDGES = {"bridge100": "192.168.64.1/24", "lxdbr0": "10.20.30.1/24", "podman0": "10.88.0.1/16"}
WIFI, BY_WIFI = {"wlan0": "192.168.178.20/24"}, (ALL, "192.168.178.1", 600)
HOTSPOT, BY_HOTSPOT = {"en0": "172.20.10.3/28"}, (ALL, "172.20.10.1", 600)
DOCKER = {"docker0": "172.17.0.1/16"}
ONLY_IPV6 = {"en0": "fe80::7/64 192.0.0.2/32 2001:db8::7/64"}
VPN, BY_VPN = {"work": "10.8.0.2/24"}, (ALL, "10.8.0.1", 50)
TO_VPN_SERVER = ("93.184.216.34/32", "172.20.10.1")
BY_VPN_TO_ONE = ("9.9.9.9/32", "10.8.0.1")


@pytest.fixture(autouse=True)
def networks(tmp_path, monkeypatch):
    return Networks(tmp_path / "networks.json", monkeypatch)


def ranked():
    return [each.host for each in network.ranked(network.interfaces(), routes.read())]


@pytest.mark.parametrize(
    ("others", "table"),
    [
        pytest.param(BRIDGES, [BY_HOTSPOT], id="virtual bridges"),
        pytest.param(BRIDGES, [], id="no default route"),
        pytest.param(WIFI, [BY_HOTSPOT], id="another network that leads nowhere"),
        pytest.param(WIFI, [BY_WIFI, (ALL, "172.20.10.1", 100)], id="the lower metric"),
        pytest.param(VPN, [BY_VPN, BY_HOTSPOT, TO_VPN_SERVER], id="a VPN's default comes first"),
        pytest.param(VPN, [BY_VPN, TO_VPN_SERVER], id="a VPN has the only default"),
        pytest.param(VPN, [BY_VPN, BY_HOTSPOT, TO_VPN_SERVER, BY_VPN_TO_ONE], id="a VPN's DNS"),
        pytest.param(VPN, [BY_HOTSPOT, TO_VPN_SERVER, BY_VPN_TO_ONE], id="a split VPN"),
        pytest.param(VPN, [("0.0.0.0/1", "10.8.0.1"), BY_HOTSPOT], id="a VPN takes each half"),
        pytest.param({"wg": "10.2.0.2/32"}, [], id="a tunnel with no router"),
    ],
)
def test_the_routes_find_an_iphones_hotspot(networks, others, table):
    networks.become(others | HOTSPOT, *table)
    best, *rest = ranked()
    assert best == "172.20.10.3"
    assert set(rest) == {address.partition("/")[0] for address in others.values()}


def test_a_name_counts_for_nothing(networks):
    networks.become({"eth0": "192.168.122.1/24", "br-virtual": "10.0.0.7/24"}, (ALL, "10.0.0.1"))
    assert ranked() == ["10.0.0.7", "192.168.122.1"]


def test_a_public_or_loopback_address_is_never_chosen(networks, party, monkeypatch):
    networks.become({"lo": "127.0.0.1/8", "eth0": "93.184.216.34/24"}, (ALL, "93.184.216.1"))
    monkeypatch.delenv("DJINN_SHARE_HOST")
    assert "no local network" in djinn("share", party.file.path, status=1).stderr


LINUX = """\
Iface Destination Gateway  Flags RefCnt Use Metric Mask     MTU Window IRTT
tun0  00000000    0100080A 0003  0      0   1      00000000 0   0      0
wlan0 00000000    0101A8C0 0003  0      0   2      00000000 0   0      0
wlan0 22D8B85D    0101A8C0 0007  0      0   3      FFFFFFFF 0   0      0
wlan0 0001A8C0    00000000 0001  0      0   600    00FFFFFF 0   0      0
"""
WINDOWS = """\
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0         10.8.0.1         10.8.0.2      1
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20      2
    93.184.216.34  255.255.255.255      192.168.1.1     192.168.1.20      3
      192.168.1.0    255.255.255.0   Auf Verbindung     192.168.1.20    291
        127.0.0.0        255.0.0.0          On-link        127.0.0.1    331
  Netzwerkadresse          Netzmaske  Gatewayadresse  Metrik
          0.0.0.0          0.0.0.0     192.168.7.1       1
"""
MACOS = """\
Destination        Gateway            Flags               Netif Expire
default            10.8.0.1           UGScg               utun4
default            192.168.1.1        UGScIg                en0
93.184.216.34/32   192.168.1.1        UGSc                  en0
default            link#22            UCSIg           bridge100      !
17.57.146.20       10.8.0.1           UGHWIig             utun4
192.168.1          link#6             UCS                   en0      !
192.168.1.1        a0:b1:c2:d3:e4:f5  UHLWIir               en0   1187
"""


@pytest.mark.parametrize(
    ("parse", "text"),
    [(routes.on_linux, LINUX), (routes.on_windows, WINDOWS), (routes.on_macos, MACOS)],
    ids=["Linux", "Windows in German", "macOS"],
)
def test_each_systems_table_is_read(parse, text):
    through_routers = (each for each in parse(text) if each.router != each.adapter)
    assert [each._replace(adapter=None) for each in through_routers] == [
        route(ALL, "10.8.0.1", 1),
        route(ALL, "192.168.1.1", 2),
        route("93.184.216.34/32", "192.168.1.1", 3),
    ]


def test_windows_tells_which_adapters_are_up_in_any_language():
    on_link = WINDOWS.splitlines()[5:]
    adapters = [str(each.adapter) for each in routes.on_windows("\n".join(on_link))]
    assert adapters == ["192.168.1.20", "127.0.0.1"]


@asynccontextmanager
async def served(party, host=None):
    """What takes the app's state, and what waits for a report that passes a check."""
    reports = asyncio.Queue()

    async def reported(check):
        async with asyncio.timeout(30):
            while not check(status := await reports.get()):
                pass
        return status

    with suppress(EOFError):
        async with server.serving(ShareRequest(party.file.path, host), reports.put_nowait) as obey:
            yield obey, reported
            raise EOFError  # Serving never ends by itself.


async def answers(link):
    return (await asyncio.to_thread(request, link)).status == 200


@playing
async def test_the_links_follow_the_network(networks, party):
    networks.become(WIFI, BY_WIFI)
    async with served(party) as (_, reported):
        link = (await reported(bool)).places[0].link
        assert link.startswith("http://192.168.178.20:")
        old = networks.local("192.168.178.20", link)
        networks.become({})
        assert (await reported(lambda now: not now.network.listening)).said == listener.NETWORK_GONE
        assert not listening(old)
        networks.become(WIFI, BY_WIFI)
        back = await reported(lambda now: now.network.listening)
        assert (back.said, back.places[0].link) == (listener.NETWORK_BACK, link)
        networks.become(HOTSPOT, BY_HOTSPOT)
        moved = await reported(lambda now: "scan again" in now.said)
        assert moved.places[0].link == link.replace("192.168.178.20", "172.20.10.3")
        assert await answers(networks.local("172.20.10.3", link))


@playing
async def test_the_links_wait_for_the_wifi_and_do_not_move_to_docker(networks, party):
    networks.become(WIFI | DOCKER, BY_WIFI)
    async with served(party) as (obey, reported):
        networks.become(DOCKER)
        gone = await reported(lambda now: now.said)
        assert (gone.said, gone.network.address) == (listener.NETWORK_GONE, "192.168.178.20")
        networks.become(WIFI | DOCKER, BY_WIFI)
        assert (await reported(lambda now: now.said)).said == listener.NETWORK_BACK
        assert list(networks.bound) == ["192.168.178.20"]
        networks.become(DOCKER)
        await obey(AppState(address="172.17.0.1"))  # It might be the computer's own hotspot.
        await reported(lambda now: now.network.listening and now.network.address == "172.17.0.1")


@playing
async def test_on_windows_the_links_leave_an_adapter_that_is_unplugged(networks, party):
    adapters = WIFI | {"Ethernet": "10.0.0.7/24"}  # Neither ever loses its address.
    loopback = ("127.0.0.0/8", "127.0.0.1", 331, "127.0.0.1")
    wifi = (*BY_WIFI, "192.168.178.20")
    networks.become(adapters, loopback, wifi, (ALL, "10.0.0.1", 25, "10.0.0.7"))
    async with served(party) as (_, reported):
        assert (await reported(bool)).network.address == "10.0.0.7"
        await asyncio.sleep(5 * listener.LOOK_EVERY)
        networks.become(adapters, loopback, wifi)
        moved = await reported(lambda now: now.said)
        assert "scan again" in moved.said and moved.network.addresses == ("192.168.178.20",)
        networks.become(adapters, loopback)
        assert (await reported(lambda now: now.said)).said == listener.NETWORK_GONE


@pytest.mark.parametrize("others", [{}, BRIDGES])
def test_a_hotspot_with_only_ipv6_is_named_with_its_address(networks, party, monkeypatch, others):
    networks.become(ONLY_IPV6 | others, (ALL, "192.0.0.1"))
    monkeypatch.delenv("DJINN_SHARE_HOST")
    said = djinn("share", party.file.path, status=1).stderr
    assert "only IPv6" in said and "--host 2001:db8::7" in said and not networks.bound


@playing
async def test_moving_to_such_a_hotspot_is_explained(networks, party):
    networks.become(WIFI, BY_WIFI)
    async with served(party) as (_, reported):
        networks.become(ONLY_IPV6, (ALL, "192.0.0.1"))
        assert "only IPv6" in (await reported(lambda now: now.said)).said


@playing
async def test_a_better_network_or_the_sultans_choice_cuts_nobody_off(networks, party):
    networks.become(BRIDGES)
    async with served(party) as (obey, reported):
        link = (await reported(bool)).places[0].link
        networks.become(BRIDGES | WIFI, BY_WIFI)
        assert "192.168.178.20" in (await reported(lambda now: now.said)).said
        await obey(AppState(address="10.88.0.1"))
        await reported(lambda now: now.network.address == "10.88.0.1")
        networks.become(BRIDGES | WIFI | HOTSPOT, BY_HOTSPOT)
        later = await reported(lambda now: "172.20.10.3" in now.network.addresses)
        assert later.network.address == "10.88.0.1"
        assert set(networks.bound) == {"192.168.64.1", "192.168.178.20", "10.88.0.1"}
        for address in networks.bound:
            assert await answers(networks.local(address, link))


@playing
async def test_a_port_that_is_busy_on_the_new_network_is_not_called_sharing(networks, party):
    networks.become(WIFI, BY_WIFI)
    networks.busy.add("172.20.10.3")
    async with served(party) as (_, reported):
        networks.become(HOTSPOT, BY_HOTSPOT)
        await reported(lambda now: not now.network.listening)
        networks.busy.clear()
        assert (await reported(lambda now: now.network.listening)).network.address == "172.20.10.3"


@playing
async def test_a_named_address_is_kept_and_every_network_needs_one_socket(networks, party):
    networks.become(WIFI | HOTSPOT, BY_WIFI)
    async with served(party, "0.0.0.0") as (obey, reported):
        await obey(AppState(address="172.20.10.3"))
        await reported(lambda now: now.network.address == "172.20.10.3")
        assert list(networks.bound) == ["0.0.0.0"]
    async with served(party, "172.20.10.3") as (_, reported):
        assert (await reported(bool)).network.addresses == ("172.20.10.3",)
        networks.become(WIFI, BY_WIFI)
        assert not (await reported(lambda now: now.said)).network.listening


def test_sharing_ends_in_words_when_the_system_closes_the_socket(networks, party):
    async def lose_the_socket():
        async with served(party, "127.0.0.1") as (_, reported):
            assert await answers(networks.local("127.0.0.1", (await reported(bool)).places[0].link))
            asyncio.get_running_loop().remove_reader(networks.bound["127.0.0.1"])
            networks.bound["127.0.0.1"].close()
            await asyncio.sleep(30)

    # On the loop that the server really runs on, which is not the default one on Windows.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with runner, pytest.raises(Refusal, match="broke off"):
        runner.run(lose_the_socket())


def test_the_command_never_runs_on_the_default_loop(party, monkeypatch):
    loops = []

    def report(status):
        loops.append(asyncio.get_running_loop())
        raise Refusal("Enough.")

    monkeypatch.setattr(asyncio.events, "new_event_loop", None)  # On Windows it is a proactor.
    with pytest.raises(Refusal, match="Enough"):
        server.serve(ShareRequest(party.file.path, "127.0.0.1"), report)
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


@pytest.fixture
def in_the_app(networks, monkeypatch):
    spawn = asyncio.create_subprocess_exec

    def on_made_up_networks(*call, **options):
        if call[-1] == "djinn_tui.share.server":
            call = (sys.executable, "-m", "tests.share.made_up")
        return spawn(*call, **options)

    monkeypatch.setattr(asyncio, "create_subprocess_exec", on_made_up_networks)
    monkeypatch.setenv("DJINN_NETWORKS", str(networks.path))
    monkeypatch.delenv("DJINN_SHARE_HOST")


@playing
async def test_the_app_offers_the_ipv6_address(networks, party, in_the_app):
    networks.become(ONLY_IPV6, (ALL, "192.0.0.1"))
    async with player(party) as sultan:
        await sultan.press(*SHARE)
        await shows(sultan, "Share at that address")
        await sultan.press("<down>", "<enter>")
        await shows(sultan, r"http://\[2001:db8::7\]:")


@playing
async def test_the_dialog_steps_through_the_addresses(networks, party, in_the_app):
    networks.become(BRIDGES | HOTSPOT, BY_HOTSPOT)
    for number in range(12):
        party.do_line(f"add Sailor{number} hero")
    async with player(party) as sultan:
        await sultan.press(*SHARE)
        assert "address 1 of 4" in await shows(sultan, "http://172.20.10.3:")
        await sultan.press("<right>")
        assert "address 2 of 4" in await shows(sultan, "http://192.168.64.1:")
        await sultan.press("<left>", "<left>")
        assert "address 4 of 4" in await shows(sultan, "http://10.88.0.1:")
        networks.become({})
        await shows(sultan, "off the network")
        await sultan.press("<right>", "<escape>")
        assert "sharing" not in await shows(sultan, "no network")
        networks.become(WIFI, BY_WIFI)
        assert "sharing" in await shows(sultan, "now at 192.168.178.20")
        await sultan.press(*SHARE)
        assert "address" not in await shows(sultan, "http://192.168.178.20:")
