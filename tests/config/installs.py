"""Installs as a user would. It needs PyPI."""

import os
import re
import subprocess

import httpx
import pytest

from tests.people import Table
from tests.server import ROOT, Server

UV = os.environ.get("SHIRMA_UV", "uv")

pytestmark = [pytest.mark.slow, pytest.mark.once]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_shirma_serves_its_pages_styles_and_russian(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([UV, "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    subprocess.run([UV, "tool", "install", "--quiet", package], env=os.environ | places, check=True)
    monkeypatch.setattr("tests.server.SHIRMA", [tmp_path / "bin" / "shirma"])

    with Server(tmp_path / "data", "--demo", cold=True, forked=False) as server:
        http = httpx.Client(base_url=server.origin, trust_env=False, timeout=60)
        front = http.get("/", headers={"Accept-Language": "ru"}).text
        assert "Ширма" in front
        assets = re.findall(r'"(/static/[^"]+)"', front + http.get("/api/v1/docs/").text)
        assert {asset.rpartition(".")[2] for asset in assets} >= {"css", "js"}
        assert {http.get(asset).status_code for asset in assets} == {200}
        table = Table(origin=server.origin)
        table.player.act(table.character(table.player), "ghouls.check", 201, attribute="grace")
    assert "Traceback" not in server.output, server.output
