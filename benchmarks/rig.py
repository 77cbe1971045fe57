"""A simulated board on a pty, displays on loopback, and the processes between them."""
import os
import pty
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import tty
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLUMBLINE = str(ROOT / "plumbline")
BOARD_FRAME = 0x11


def simulate(*flags):
    return subprocess.run([PLUMBLINE, "simulate", *map(str, flags)], capture_output=True, check=True).stdout


def samples(motion, hertz, seconds):
    """The bytes of each sample, with any board frame that goes before it."""
    frames = simulate(motion, "--format", "wire", "--rate", hertz, "--duration", seconds)[1:-1].split(b"\0\0")
    pending, out = b"", []
    for frame in frames:
        pending += b"\0" + frame + b"\0"
        if frame[1] != BOARD_FRAME:
            out.append(pending)
            pending = b""
    return out


def paced(items, hertz):
    start = time.perf_counter()
    for i, item in enumerate(items):
        time.sleep(max(0, start + i / hertz - time.perf_counter()))
        yield item


class Display:
    def __init__(self):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 24)
        self.socket.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"

    def next(self):
        self.socket.settimeout(2)
        return self.socket.recv(2048)

    def waiting(self):
        self.socket.setblocking(False)
        try:
            while True:
                yield self.socket.recv(2048)
        except BlockingIOError:
            return


class Reader:
    """A process that reads a new pty. `command` takes the pty's path."""

    def __init__(self, command):
        self.board, self.port = pty.openpty()
        tty.setraw(self.port)
        self.process = subprocess.Popen(command(os.ttyname(self.port)), stderr=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()
        os.close(self.board)
        os.close(self.port)

    def send(self, data):
        os.write(self.board, data)

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_mebibytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024


class Daemon(Reader):
    """`plumbline run`, from the moment that it has opened its port."""

    def __init__(self, *targets, gnss=None):
        flags = [word for target in targets for word in ("--udp", target)] + (["--gnss", gnss] if gnss else [])
        super().__init__(lambda port: [PLUMBLINE, "run", port, "--http", "0", *flags])
        self.url, opened = None, False
        for line in self.process.stderr:
            if "http://" in line:
                self.url = re.search(r"http://\S+", line)[0]
            opened |= line.startswith(f"plumbline: opened {os.ttyname(self.port)}")
            if opened and self.url:
                return
        sys.exit("the daemon ended early")

    def metric(self, name):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url + "metrics") as answer:
            return float(re.search(rf"^plumbline_{name}\S* (\S+)", answer.read().decode(), re.M)[1])

    def allocated_kibibytes(self):
        """So far, by the two threads that lie between the port and the datagrams."""
        jcmd = str(Path(f"/proc/{self.process.pid}/exe").resolve().with_name("jcmd"))
        dump = subprocess.run([jcmd, str(self.process.pid), "Thread.print", "-e"], capture_output=True, text=True).stdout
        found = re.findall(r'^"(?:main|udp clock)".* allocated=(\d+)([BKM])', dump, re.M)
        assert len(found) == 2, dump
        return sum(int(size) * {"B": 1 / 1024, "K": 1, "M": 1024}[unit] for size, unit in found)

    @contextmanager
    def page(self):
        """The instrument in Chromium. That runs at idle priority, as it would usually be on another device."""
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        flags += " --disable-component-update --disable-sync --no-proxy-server --remote-debugging-pipe"
        flags += " --no-sandbox" if os.geteuid() == 0 else ""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            # With its debugging pipe open and silent, a headless browser stays on the page.
            browser = subprocess.Popen(
                ["sh", "-c", f'exec chrt --idle 0 chromium {flags} "$@" 3<&0 4>&1', "sh", f"--user-data-dir={folder}", self.url],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            try:
                deadline = time.monotonic() + 30
                while self.metric("streams") == 0:
                    assert time.monotonic() < deadline, "Chromium did not open the page; is it installed?"
                    time.sleep(0.5)
                yield
                assert self.metric("streams") > 0, "the page went away"
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                browser.wait()
