"""A script that runs Postgres through pg_ctl, which on Windows drops an administrator's rights for it.

pg_ctl returns once Postgres is up, so this process stands in as the child. It exits if Postgres dies, and
stops Postgres when its own input closes, which also happens if Ransen is killed.
"""

import subprocess
import sys
import threading

STATUS_INTERVAL_S = 1


def supervise(pg_ctl: str, cluster: str, postgres_options: str) -> int:
    def run(*arguments: str, output: int | None = None) -> int:
        command = [pg_ctl, *arguments, "--silent", "--pgdata", cluster]
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, close_fds=False)

    # Postgres inherits this process's output, which is the log file.
    if status := run("start", "--wait", "--options", postgres_options):
        return status
    # The raw file has no lock, so a thread that is still reading it does not hold up the exit.
    reader = threading.Thread(target=open(0, "rb", buffering=0).read, daemon=True)  # noqa: SIM115
    reader.start()
    while reader.is_alive():
        if status := run("status", output=subprocess.DEVNULL):
            return status
        reader.join(STATUS_INTERVAL_S)
    return run("stop", "--wait", "--mode", "fast")


if __name__ == "__main__":
    sys.exit(supervise(*sys.argv[1:]))
