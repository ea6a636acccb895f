#!/usr/bin/env python3
"""Watches pilots at top speed for ten minutes, and reports memory, disk and the delay of a key. Linux only.

    cargo build --release && python3 scripts/soak.py
"""

import statistics
import tempfile
from pathlib import Path

from terminal import Terminal

ZMICA = str(Path(__file__).resolve().parent.parent / "target/release/zmica")


def main():
    print("| minute | games of this pilot | resident MB | threads | database KB | key to screen, median and worst ms |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home, Terminal([ZMICA, "watch", "--data-dir", "."], home) as terminal:
        terminal.read(0.5)
        terminal.type("+" * 20)
        for minute in range(1, 11):
            if minute in (3, 5):
                terminal.type("p")
            delays = []
            for _ in range(60):
                terminal.read(1)
                terminal.unshown = b""
                typed = terminal.type("?")
                delays.append(1e3 * (terminal.read(5, "Help")[-1][0] - typed))
                terminal.type("? ")
            terminal.type("\x0c")
            terminal.read(0.1)
            games = terminal.text().split("Games")[1].split()[0]
            status = dict(line.split(":") for line in Path(f"/proc/{terminal.process.pid}/status").read_text().splitlines())
            memory, database = int(status["VmRSS"].split()[0]) / 1e3, Path(home, "scores.sqlite").stat().st_size // 1000
            print(f"| {minute} | {games} | {memory:.1f} | {int(status['Threads'])} | {database} | {statistics.median(delays):.1f}, {max(delays):.1f} |", flush=True)


if __name__ == "__main__":
    main()
