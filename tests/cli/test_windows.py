"""What is different on Windows, simulated. None of this has run on Windows itself."""

import asyncio
import mimetypes
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest

import parlour.server
from parlour.web.http.network import lan_addresses
from tests.support.postgres import shared_postgres
from tests.support.servers import http_client, running_server


def test_postgres_is_served_on_a_loop_that_its_driver_takes(tmp_path, monkeypatch):
    monkeypatch.setattr(parlour.server, "sys", SimpleNamespace(platform="win32"))
    with running_server(tmp_path, database=None) as server:
        assert server.config.loop == "auto"
    with running_server(tmp_path, database=shared_postgres().migrated_database()) as server:
        assert isinstance(server.servers[0].get_loop(), asyncio.SelectorEventLoop)
        with http_client(server.url) as http:
            assert http.post("/minesweepers/").is_success


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8"),
        ("TAP-Windows Adapter V9", "Local Area Connection"),
        ("WireGuard Tunnel", "home"),
        ("Carte Ethernet virtuelle Hyper-V", "vEthernet (Default Switch)"),
    ],
)
def test_a_virtual_adapter_comes_after_the_real_one(monkeypatch, description, name):
    adapters = [
        ifaddr.Adapter("{1}", description, [ifaddr.IP("172.20.0.1", 20, name)]),
        ifaddr.Adapter("{2}", "Intel(R) Wi-Fi 6 AX201 160MHz", [ifaddr.IP("192.168.1.20", 24, "Wi-Fi")]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.20", "172.20.0.1"]


def test_the_registry_does_not_choose_the_type_of_a_static_file(tmp_path):
    suffixes = {file.suffix for file in Path(parlour.__file__).parent.glob("**/static/**/*.*")}
    for suffix in suffixes:
        mimetypes.add_type("text/plain", suffix)  # as Python does for each entry of the registry
    with running_server(tmp_path) as server, http_client(server.url) as http:
        for path in ("/static/js/docs.js", "/static/swagger-ui/swagger-ui-bundle.js"):
            assert http.get(path).headers["Content-Type"].startswith("text/javascript")
    assert [suffix for suffix in suffixes if mimetypes.guess_type(f"file{suffix}")[0] == "text/plain"] == []
