"""A real table in a process of its own, and the system's Chromium to drive it."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--no-first-run"]


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


class Server:
    def __init__(self, folder, *arguments):
        self.folder, self.port = folder, 0
        self.start(*arguments)

    def start(self, *arguments):
        """A second start takes the same port, so that an open page finds it."""
        command = [sys.executable, "-m", "vehenv_app", "table", *arguments, "--no-browser"]
        command += ["--port", str(self.port), "--folder", str(self.folder)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)
        self.link, self.players_link = (self.process.stdout.readline().split()[-1] for _ in range(2))
        self.port = int(self.link.split(":")[2].split("/")[0])

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)  # and any compiler that it has started
        self.process.wait()
        self.process.stdout.close()


def settle(page):
    """Wait until the page has drawn the answer to its last change."""
    page.locator("#page:not([aria-busy=true]) .panel h2").wait_for()
