"""Runs a program in a pseudo-terminal: type_into.py KEYS AWAITED [KEYS AWAITED ...] -- PROGRAM.

It types each KEYS at the prompt, waits for the AWAITED pattern, and prints all that was shown.
"""

import os
import pty
import re
import signal
import sys
import termios
import time

split = sys.argv.index("--")
steps, program = sys.argv[1:split], sys.argv[split + 1 :]
child, terminal = pty.fork()
if child == 0:
    os.execv(program[0], program)
signal.alarm(60)


def wait_for(text):
    shown = b""
    while not re.search(text.encode(), shown):
        piece = os.read(terminal, 4096)
        sys.stdout.buffer.write(piece)
        sys.stdout.flush()
        shown += piece


def type_keys(keys):
    # The line editor turns the terminal's own editing off while it reads. Ctrl-C needs no editor.
    while keys != "\x03" and termios.tcgetattr(terminal)[3] & termios.ICANON:
        time.sleep(0.01)
    os.write(terminal, keys.encode())


for keys, awaited in zip(steps[::2], steps[1::2]):
    type_keys(keys)
    wait_for(awaited)
type_keys("\x04")
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
