#!/usr/bin/env python3
"""Records the README's animation from the real game. Needs pyte, Pillow and DejaVu Sans Mono.

    cargo build --release && python3 scripts/animation.py
"""

import tempfile
from pathlib import Path

from PIL import Image

import picture
from terminal import Terminal

ROOT = Path(__file__).resolve().parent.parent
FRAME_SECONDS = 0.08

# Keys, and the seconds to record after them or the words to record up to.
SCRIPT = [
    ("", 2),  # the title
    ("\t", 2.5),  # the idiot
    ("pp r", 1.5),  # the champion, from the start
    ("+++++", 2),
    ("+", "Board full"),
    ("", 1.8),
    ("bh/#3", 0.3),  # the league
    ("1337\r", 2),
]


def record(terminal):
    """The output of each frame. Drawing waits until afterwards, so that the game runs in real time."""
    frames = []
    for keys, end in SCRIPT:
        terminal.type(keys)
        start = len(frames)
        while True:
            frames.append(b"".join(piece for _, piece in terminal.read(FRAME_SECONDS)))
            if end.encode() in frames[-1] if isinstance(end, str) else (len(frames) - start) * FRAME_SECONDS >= end:
                break
    return frames


def main():
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text('name = "you"\n')
        with Terminal([str(ROOT / "target/release/zmica"), "--config", "settings.toml"], home) as terminal:
            frames = record(terminal)
    images = []
    for output in frames:
        terminal.stream.feed(output)
        images.append(picture.draw(terminal.screen))
    # One palette for all frames lets each store only what has changed.
    samples = images[:: len(images) // 12]
    strip = Image.new("RGB", (images[0].width, images[0].height * len(samples)))
    for index, image in enumerate(samples):
        strip.paste(image, (0, index * image.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(ROOT / "assets/zmica.gif", save_all=True, append_images=rest, duration=int(1000 * FRAME_SECONDS), loop=0)


if __name__ == "__main__":
    main()
