"""`make chaos`. docs/deploying.md says what it does and what it proves."""

import argparse
import shutil
import signal
import socket
import sys
import tempfile
from pathlib import Path

import django

from chaos.cluster import Cluster, free_port
from chaos.stand_in import StandIn


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m chaos", description="Plays games while its own servers are killed."
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=2, help="how many times each of the seven faults strikes")
    parser.add_argument("--nginx", action="store_true", help="check deploy/nginx.conf instead of striking")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, port = Path(tempfile.mkdtemp(prefix="mindsoccer-chaos-")), free_port()
    proxied = {"MINDSOCCER_SITE_URL": f"https://localhost:{port}", "MINDSOCCER_TRUSTED_PROXIES": "127.0.0.1"}
    provider = StandIn()
    # It takes connections and never says a word.
    mail = socket.create_server(("127.0.0.1", 0))
    paying = {**provider.environment, "no_proxy": "127.0.0.1", "EMAIL_URL": f"smtp://127.0.0.1:{mail.getsockname()[1]}"}
    cluster = Cluster(folder, **(proxied if options.nginx else paying))
    print(f"Seed {options.seed}. Logs are in {folder}, which is kept if anything is wrong.", flush=True)
    try:
        cluster.open()
        # Settings and models can be imported only now that the environment names the cluster.
        django.setup()
        from chaos import nginx, run

        if options.nginx:
            faults = list(nginx.check(cluster, port))
        else:
            faults = list(run.run(cluster, provider, options.seed, options.rounds))
    finally:
        cluster.close()
        provider.close()
        mail.close()
    print("\n".join(faults) or "No fault found.")
    if not faults:
        shutil.rmtree(folder)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
