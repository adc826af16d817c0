"""Two nodes on one Postgres and one Redis, all of them our own processes, and the ways to hurt them."""

import signal
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qs, quote, unquote, urlsplit

import psutil

from ransen.infra.embedded.folder import DataFolder
from ransen.infra.embedded.postgres import embedded_postgres
from ransen.infra.embedded.redis import embedded_redis
from tests.faults.links import Link
from tests.support.server import Server, wait_until


class Backend:
    """An embedded server, which is started again by itself when it dies. It is known by its folder."""

    def __init__(self, folder):
        self.folder = Path(folder).resolve()
        self.folder.mkdir()

    def processes(self):
        """The main process first."""
        main = wait_until(self._main)
        return [main, *main.children()]

    def _main(self):
        for child in psutil.Process().children():
            with suppress(psutil.Error):
                if Path(child.cwd()).is_relative_to(self.folder):
                    return child
        return None

    def send(self, number, processes=None):
        for process in processes or self.processes():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def end(self, number):
        """A polite signal goes to the main process alone. Returns once that has a successor."""
        processes = self.processes()
        self.send(number, processes if number == signal.SIGKILL else processes[:1])
        wait_until(lambda: self._main() not in (None, processes[0]))

    @contextmanager
    def frozen(self):
        self.send(signal.SIGSTOP, self.processes()[:1])  # first, so that it forks no more
        self.send(signal.SIGSTOP)
        try:
            yield
        finally:
            self.send(signal.SIGCONT)


class Cluster(ExitStack):
    """Keyword arguments go to each node's `Server`."""

    def __init__(self, folder, **options):
        super().__init__()
        self.postgres, self.redis = Backend(folder / "pg"), Backend(folder / "redis")
        with ExitStack() as stack:
            self.database_url = stack.enter_context(embedded_postgres(DataFolder(self.postgres.folder)))
            redis_url = stack.enter_context(embedded_redis(DataFolder(self.redis.folder)))
            settings = {"database_url": self.database_url, "redis_url": redis_url, "rate_limit": 0, **options}
            self.nodes = []
            for name, urls in (("first", {}), ("second", self._through_links(stack, redis_url))):
                (folder / name).mkdir()
                self.nodes.append(stack.enter_context(Server(folder / name, **settings | urls)))
            self.push(stack.pop_all())

    def _through_links(self, stack, redis_url):
        """The URLs by which a node reaches both servers over links that can be cut."""
        folder = stack.enter_context(TemporaryDirectory())
        [host] = parse_qs(urlsplit(self.database_url).query)["host"]
        self.postgres_link = stack.enter_context(Link(f"{folder}/.s.PGSQL.5432", f"{host}/.s.PGSQL.5432"))
        self.redis_link = stack.enter_context(Link(f"{folder}/redis", unquote(urlsplit(redis_url).path)))
        database_url = self.database_url.replace(quote(host), quote(folder))
        return {"database_url": database_url, "redis_url": f"unix://{quote(folder)}/redis"}

    def wait_until_whole(self):
        for node in self.nodes:
            wait_until(node.is_ready, timeout_s=120)

    def faults(self, chance, longest_freeze_s):
        """Each fault by name. Each returns once what it hurt is running again."""

        def freeze(backend):
            with backend.frozen():
                time.sleep(chance.uniform(0, longest_freeze_s))

        def freeze_node(node):
            node.process.send_signal(signal.SIGSTOP)
            time.sleep(chance.uniform(0, longest_freeze_s))
            node.process.send_signal(signal.SIGCONT)

        def cut(link):
            with link.cut():
                time.sleep(chance.uniform(0, longest_freeze_s))

        def restart_node(node):
            node.stop()
            node.start()

        return {
            "node killed": lambda: chance.choice(self.nodes).restart(),
            "node frozen": lambda: freeze_node(chance.choice(self.nodes)),
            "node restarted": lambda: restart_node(chance.choice(self.nodes)),
            "Postgres killed": lambda: self.postgres.end(signal.SIGKILL),
            "Postgres frozen": lambda: freeze(self.postgres),
            "Postgres restarted": lambda: self.postgres.end(signal.SIGINT),
            "Redis killed": lambda: self.redis.end(signal.SIGKILL),
            "Redis frozen": lambda: freeze(self.redis),
            "Redis restarted": lambda: self.redis.end(signal.SIGTERM),
            "link to Postgres cut": lambda: cut(self.postgres_link),
            "link to Redis cut": lambda: cut(self.redis_link),
        }
