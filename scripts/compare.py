#!/usr/bin/env python3
"""Measures Zmica beside whichever of nsnake, ratsnake and rsnaker are installed. Linux only.

    cargo build --release && python3 scripts/compare.py
"""

import glob
import os
import random
import shutil
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from terminal import Terminal

ROUNDS = 21
IDLE_SECONDS = 2
ZMICA = str(Path(__file__).resolve().parent.parent / "target/release/zmica")
DOWN, RIGHT = "\x1b[B", "\x1b[C"

# The command, the last words of its first frame, the keys that start a game, a turn that is safe
# after four steps, the key that pauses, and words that only the pause shows.
GAMES = {
    "Zmica": (ZMICA, "quit", ["\r", RIGHT], DOWN, " ", "Paused"),
    "nsnake": ("nsnake", "Quit", ["\r"], DOWN, "p", "Paused"),
    "ratsnake": ("ratsnake", "Quit", ["\r"], RIGHT, "\x1b", "PAUSED"),
    "rsnaker": ("rsnake", "good", ["\r"], DOWN, "p", "██████"),
}


def ticks(pieces):
    """Joins the pieces of output that belong to one frame. Gives each frame's time and bytes."""
    frames = []
    for at, piece in pieces:
        if frames and at - frames[-1][0] < 0.008:
            frames[-1][1] += len(piece)
        else:
            frames.append([at, len(piece)])
    return frames


def activity(process):
    """The CPU seconds and the wake-ups of all its threads so far."""
    rows = [Path(path).read_text().split() for path in glob.glob(f"/proc/{process.pid}/task/*/schedstat")]
    return sum(int(row[0]) for row in rows) / 1e9, sum(int(row[2]) for row in rows)


def measure(game, home, figures, with_idle):
    command, title_words, start_keys, turn, pause, pause_words = game
    with Terminal([command], home) as terminal:
        figures["first frame, ms"].append(1e3 * (terminal.read(2, title_words)[-1][0] - terminal.started))
        terminal.read(0.3)
        for key in start_keys:
            terminal.type(key)
            terminal.read(0.05)
        # The largest few, because a game may draw empty frames between its steps.
        moving = [size for _, size in ticks(terminal.read(random.uniform(0.9, 1.2)))]
        figures["bytes a frame"].append(statistics.median(sorted(moving)[-5:]))
        typed = terminal.type(turn)
        figures["turn to next output, ms"].append(1e3 * (terminal.read(2, "\x1b")[0][0] - typed))
        terminal.read(random.uniform(0.02, 0.1))
        typed = terminal.type(pause)
        figures["pause key to screen, ms"].append(1e3 * (terminal.read(2, pause_words)[-1][0] - typed))
        terminal.read(0.4)
        if with_idle:
            before, output = activity(terminal.process), terminal.read(IDLE_SECONDS)
            seconds, wake_ups = (new - old for old, new in zip(before, activity(terminal.process)))
            figures["CPU while paused, %"].append(100 * seconds / IDLE_SECONDS)
            figures["wake-ups a second while paused"].append(wake_ups / IDLE_SECONDS)
            figures["bytes a second while paused"].append(sum(len(piece) for _, piece in output) / IDLE_SECONDS)
            resident = int(Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1])
            figures["resident memory, MB"].append(resident * os.sysconf("SC_PAGE_SIZE") / 1e6)


def zmica_alone(home):
    # A gliding snake draws frames between its steps too.
    still = Path(home, "still.toml")
    still.write_text("effects = false")
    for speed, millis in [(1, 200), (5, 100), (10, 30)]:
        with Terminal([ZMICA, "play", "--wrap", "--speed", str(speed), "--config", still], home) as terminal:
            terminal.read(0.3)
            terminal.type(RIGHT)
            times = [at for at, _ in ticks(terminal.read(5))[1:]]
            print(f"Speed {speed}: a tick every {1e3 * (times[-1] - times[0]) / (len(times) - 1):.2f} ms, for {millis} ms set.")
    for columns, rows in [(80, 24), (200, 60)]:
        with Terminal([ZMICA, "watch", "--pilot", "champion", "--seed", "1"], home, columns, rows) as terminal:
            terminal.read(0.3)
            for _ in range(3):
                terminal.type("+++++")
                terminal.read(2.5)
                terminal.type("-----")
                terminal.read(0.2)
                sizes = sorted(size for _, size in ticks(terminal.read(4)))
                filled = terminal.text().split("Filled")[1].split()[0]
                print(f"Watching at {columns}x{rows}, {filled} filled: median {statistics.median(sizes):.0f} bytes a frame, {sizes[len(sizes) * 8 // 10]} at the 80th percentile.")


def main():
    os.environ["PATH"] += ":/usr/games"
    games = {name: game for name, game in GAMES.items() if shutil.which(game[0])}
    figures = {name: defaultdict(list) for name in games}
    with tempfile.TemporaryDirectory() as home:
        subprocess.run([ZMICA, "league"], env={"HOME": home}, check=True, stdout=subprocess.DEVNULL)
        for number in range(ROUNDS):
            for name, game in games.items():
                measure(game, home, figures[name], with_idle=number < 3)
        print(f"| median | {' | '.join(games)} |\n|---|{'---|' * len(games)}")
        for label in figures["Zmica"]:
            print(f"| {label} |", *(f"{statistics.median(figures[name][label]):.2f} |" for name in games))
        print()
        zmica_alone(home)


if __name__ == "__main__":
    main()
