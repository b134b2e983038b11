"""What the Python tests of the `throng` command share."""

import json
import os
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["THRONG_BUILD"])
SOURCE = Path(__file__).resolve().parents[2]


def run(*command, **options):
    return subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, **options
    )


def free_port_base():
    """Of four free ports in a row, below the range that the kernel hands out."""
    for base in range(9000 + os.getpid() % 200 * 4, 10000, 4):
        try:
            for port in range(base, base + 4):
                socket.create_server(("127.0.0.1", port)).close()
            return base
        except OSError:
            continue


class CommandCase(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def succeed(self, *command, **options):
        ran = run(*command, **options)
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)
        return ran.stdout

    def throng(self, *arguments):
        return self.succeed(BUILD / "bin/throng", *arguments)

    def export(self, data):
        return json.loads(self.throng("export", data))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path
