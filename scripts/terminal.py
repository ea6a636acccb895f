"""A program in a pseudo-terminal, for the scripts beside this one. Needs pyte."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

import pyte


class Terminal:
    def __init__(self, command, home, columns=80, rows=24):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.unshown = b""
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        environment = {"HOME": home, "PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        # The program waits behind a shell until the clock has started, so that no fork is timed.
        gate, opener = os.pipe()
        self.process = subprocess.Popen(
            ["sh", "-c", f'printf . ; read go < /dev/fd/{gate}; exec "$@"', "sh", *command],
            stdin=slave, stdout=slave, stderr=slave, env=environment, cwd=home, pass_fds=[gate],
            start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.read(self.master, 1)
        self.started = time.perf_counter()
        os.write(opener, b"\n")
        for descriptor in (slave, gate, opener):
            os.close(descriptor)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def type(self, keys):
        """Returns the time just before the keys were sent."""
        now = time.perf_counter()
        os.write(self.master, keys.encode())
        return now

    def read(self, seconds, until=None):
        """The pieces of output, each with its time, for `seconds` or until they hold `until`."""
        pieces, end = [], time.perf_counter() + seconds
        while select.select([self.master], [], [], max(0, end - time.perf_counter()))[0]:
            piece = os.read(self.master, 1 << 16)
            pieces.append((time.perf_counter(), piece))
            self.unshown += piece
            if b"\x1b[6n" in piece:
                self.type("\x1b[1;1R")
            if pieces[-1][0] > end or until and until.encode() in b"".join(piece for _, piece in pieces):
                break
        return pieces

    def text(self):
        self.stream.feed(self.unshown)
        self.unshown = b""
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return "\n".join("".join(self.screen.buffer[row][column].data for column in columns) for row in rows)
