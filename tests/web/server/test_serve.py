import httpx
import pexpect

from collection.desktop.network import Adapter, listen, rank_addresses


def test_it_listens_on_loopback_unless_asked():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_gets_a_command_for_the_same_data(familles, home):
    with listen(0) as listener:
        port = listener.getsockname()[1]
        result = familles("serve", "--no-open", "--port", port, "--home", home)
    assert result.status == 1
    assert f"Port {port} is in use" in result.err
    unquoted = result.err.replace('"', "")  # A path is quoted on Windows.
    assert f"familles serve --port {port + 1} --home {home}" in unquoted


def test_ctrl_c_stops_it_cleanly_while_a_game_is_watched(terminal):
    child = terminal("serve", "--lan", "--no-open", "--port", 0, "--lang", "fr")
    child.expect(r"(http://127\.0\.0\.1:\d+)(/\?key=[\w-]{22})\s")
    address, entrance = child.match.groups()
    child.expect("Ctrl-C")
    with httpx.Client(base_url=address, trust_env=False, timeout=120) as browser:
        assert browser.get("/").status_code == 403
        page = browser.get(entrance, headers={"Accept-Language": "en"}, follow_redirects=True)
        assert '<html lang="fr">' in page.text
        browser.post("/deck", json={"full": True})
        browser.post("/play", json={"players": ["Léa", "bot"]})
        with browser.stream("GET", "/table/1/events") as stream:
            events = stream.iter_lines()
            assert "data-move" in next(events)
            child.sendintr()
            child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130
    assert child.before.strip(". \r\n^C") == ""


def test_the_wifi_address_comes_before_those_that_no_phone_can_reach():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("eth1", "169.254.3.4"),
        ("wlan0", "10.0.0.7"),
    ]
    ranked = rank_addresses(Adapter(*entry) for entry in found)
    assert ranked == ("10.0.0.7", "192.168.56.1", "172.17.0.1")


def test_an_unplugged_adapter_is_left_out_and_a_nameless_virtual_one_comes_last():
    found = [
        Adapter("Ethernet", "192.168.1.20", connected=False),
        Adapter("Ethernet 2", "192.168.56.1"),
        Adapter("Wi-Fi", "10.0.0.7"),
    ]
    assert rank_addresses(found) == ("10.0.0.7", "192.168.56.1")
