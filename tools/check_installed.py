"""Checks an installed `mindsoccer` command: from an empty folder, it must serve the whole site."""

import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

CLIENT = Path(__file__).resolve().parent.parent / "docs" / "duel_client.py"


def fetch(url: str) -> bytes:
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return bytes(response.read())


def check(site: str, banner: str) -> None:
    assert "/setup/" in banner, "no link for the first administrator"
    home = fetch(site).decode()
    assert "Jouer maintenant" in home, "the French catalogue is missing"
    assets = re.findall(r'"(/static/[^"]+)"', home)
    assert assets, "the home page names no static file"
    for path in [*assets, "/healthz", "/rules", "/api/docs", "/api/schema", "/admin/login/"]:
        fetch(site + path)
    subprocess.run([sys.executable, CLIENT, site], check=True, timeout=180, env={**os.environ, "no_proxy": "*"})


def main(command: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "MINDSOCCER_DATA_DIR": f"{folder}/data"}
        arguments = [command, "serve", "--port", str(port)]
        with subprocess.Popen(arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                banner = ""
                for line in server.stdout or ():
                    banner += line
                    if "Ctrl+C" in line:
                        break
                print(banner)
                check(f"http://127.0.0.1:{port}", banner)
            finally:
                server.terminate()
    print("The installed command serves the whole site.")


if __name__ == "__main__":
    main(sys.argv[1])
