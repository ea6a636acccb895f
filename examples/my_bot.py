"""A snake bot: the safe step that gets closest to the food. Copy it and make it better."""
import json
import sys

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}

for line in sys.stdin:
    game = json.loads(line)
    width, height = game["width"], game["height"]
    (head_x, head_y), (food_x, food_y) = game["snake"][0], game["food"]

    def cost(letter):
        x, y = head_x + STEPS[letter][0], head_y + STEPS[letter][1]
        if game["wrap"]:
            x, y = x % width, y % height
        outside = not (0 <= x < width and 0 <= y < height)
        deadly = outside or [x, y] in game["snake"] or [x, y] in game["walls"]
        return deadly, abs(x - food_x) + abs(y - food_y)

    print(min(STEPS, key=cost), flush=True)  # Without the flush, Zmica never hears the answer.
