"""A snake bot that learns by Q-learning. It keeps what it has learnt in q_table.json.

zmica sim --bot 'python3 q_learner.py' --keep-alive --games 4000
zmica watch --bot 'python3 q_learner.py'
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
FILE = Path("q_table.json")
RATE, DISCOUNT = 0.05, 0.9
EATING, DYING = 1.0, -5.0


def situation(game: dict[str, Any]) -> str:
    """All that the bot notices: the moves that would kill, and where the food lies."""
    (x, y), (food_x, food_y) = game["snake"][0], game["food"]
    width, height = game["width"], game["height"]
    deadly = ""
    for letter, (right, down) in STEPS.items():
        to = [x + right, y + down]
        if game["wrap"]:
            to = [to[0] % width, to[1] % height]
        is_outside = not (0 <= to[0] < width and 0 <= to[1] < height)
        if is_outside or to in game["snake"] or to in game["walls"]:
            deadly += letter
    return f"{deadly} {(food_x > x) - (food_x < x)} {(food_y > y) - (food_y < y)}"


def learn(values: dict[str, float], move: str, worth: float) -> None:
    values[move] += RATE * (worth - values[move])


def main() -> None:
    saved: dict[str, Any] = {"games": 0, "table": {}}
    if FILE.exists():
        saved = json.loads(FILE.read_text())
    values: dict[str, float] = {}  # What each move was thought to be worth in the last situation.
    move, length = "", 0
    for line in sys.stdin:
        game = json.loads(line)
        if "outcome" in game:  # The game is over. This line takes no answer.
            if game["outcome"] == "died":
                learn(values, move, DYING)
            saved["games"] += 1
            continue
        next_values = saved["table"].setdefault(situation(game), dict.fromkeys(STEPS, 0.0))
        if game["step"] > 0:
            reward = EATING if len(game["snake"]) > length else 0.0
            learn(values, move, reward + DISCOUNT * max(next_values.values()))
        values, length = next_values, len(game["snake"])
        is_exploring = random.random() < 0.997 ** saved["games"]
        move = random.choice("UDLR") if is_exploring else max(values, key=values.__getitem__)
        print(move, flush=True)
    FILE.write_text(json.dumps(saved))  # The input has ended, and there is a second to save.


main()
