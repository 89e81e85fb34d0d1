"""A real Caddy on loopback, with the manual's Caddyfile and a certificate of its own. It reaches nothing else."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.browsers import required_program

PUBLIC_NAME = "away.test"
MANUAL = Path(__file__).parents[2] / "docs" / "internet.md"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _caddyfile(folder, port, table_port, directives):
    text = re.search("```caddyfile\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    for manuals, ours in {
        "{\n": f"{{\nadmin off\nauto_https off\nocsp_stapling off\nstorage file_system {folder}/storage\n",
        "servers {": "servers {\nprotocols h1 h2",
        "table.example.org {": f"https://{PUBLIC_NAME}:{port} {{\nbind 127.0.0.1\ntls cert.pem key.pem\n{directives}",
    }.items():
        assert manuals in text
        text = text.replace(manuals, ours, 1)
    return text.replace("127.0.0.1:8420", f"127.0.0.1:{table_port}")


@contextmanager
def caddy(folder, port, table_port, directives=""):
    """Yields its log. In `directives`, the table is at 127.0.0.1:8420, as in the manual."""
    folder.mkdir()
    (folder / "Caddyfile").write_text(_caddyfile(folder, port, table_port, directives))
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    names = ["-subj", f"/CN={PUBLIC_NAME}", "-addext", f"subjectAltName=DNS:{PUBLIC_NAME}"]
    subprocess.run(
        [required_program("openssl"), *certify.split(), *names], cwd=folder, check=True, capture_output=True
    )
    own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    words, log = [required_program("caddy"), "run", "--config", "Caddyfile"], folder / "log"
    with log.open("w") as written, subprocess.Popen(words, cwd=folder, env=own, stderr=written) as process:
        try:
            while "serving initial configuration" not in log.read_text():
                assert process.poll() is None, log.read_text()
                time.sleep(0.02)
            yield log
        finally:
            process.kill()
