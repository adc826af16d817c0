"""A real `ransen serve` process, which a test can kill and start again on the same port."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

RANSEN = Path(sys.executable).with_name("ransen")
ADMIN_TOKEN = "admin-token-for-the-tests"
LISTENING = "Ransen is serving at"
# A timeout for where a test does not mean it to run out.
PATIENT_S = 50
# The system gives out ports from 32768 up, to outgoing connections and to listeners on port 0.
PORTS = range(20_000, 29_000)
_claims = []


def free_port():
    """A port that stays free until it is used, and also while its server is down for a restart.

    A UDP socket of the same number claims it against other test processes, until this process ends.
    """
    for port in PORTS:
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise AssertionError(f"no port is free in {PORTS}")


def wait_until(condition, timeout_s=30):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {timeout_s} s"
        time.sleep(0.03)
    return value


def environment(**settings):
    """This process's environment with exactly these settings; None leaves one unset."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RANSEN_")}
    return inherited | {
        f"RANSEN_{name.upper()}": str(value) for name, value in settings.items() if value is not None
    }


def ransen(*arguments, **settings):
    """Run a command of the command line to its end."""
    command = [RANSEN, *map(str, arguments)]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=120)


class Server:
    """Keyword arguments are settings. Where a URL is not given, the server embeds its own."""

    def __init__(self, folder, *arguments, program=(RANSEN,), **settings):
        self.folder = Path(folder)
        self.command = [*program, "serve", *arguments]
        defaults = {"port": free_port(), "data_dir": self.folder / "data", "admin_token": ADMIN_TOKEN}
        self.settings = defaults | settings
        self.port = self.settings["port"]
        self.url = f"http://127.0.0.1:{self.port}"
        self.admin_token = self.settings["admin_token"]
        self.database_url = self.settings.get("database_url")
        self.redis_url = self.settings.get("redis_url")
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.http.close()
        self.stop()

    def launch(self):
        """Returns once this process listens. Until then, a killed one's workers may answer on the port."""
        with (self.folder / "stdout").open("ab") as stdout, (self.folder / "stderr").open("ab") as stderr:
            earlier_starts = self.output.count(LISTENING)
            self.process = subprocess.Popen(
                self.command, env=environment(**self.settings), cwd=self.folder, stdout=stdout, stderr=stderr
            )
        self._wait_while_running(lambda: self.output.count(LISTENING) > earlier_starts)

    def start(self):
        self.launch()
        self._wait_while_running(self.is_ready)

    def _wait_while_running(self, condition):
        wait_until(lambda: self.process.poll() is not None or condition(), timeout_s=90)
        assert self.process.poll() is None, f"the server exited:\n{self.log}"

    def is_ready(self):
        try:
            return self.http.get("/readyz").status_code == 200
        except httpx.TransportError:
            return False

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        answer = self.http.get("/metrics", headers={"Authorization": f"Bearer {self.admin_token}"})
        families = text_string_to_metric_families(answer.raise_for_status().text)
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """SIGTERM; gives the exit status."""
        self.process.send_signal(signal.SIGCONT)
        self.process.terminate()
        return self.process.wait(timeout=30)

    def restart(self):
        """kill -9, and start again."""
        self.kill()
        self.start()

    @property
    def output(self):
        return (self.folder / "stdout").read_text()

    @property
    def log(self):
        return (self.folder / "stderr").read_text()
