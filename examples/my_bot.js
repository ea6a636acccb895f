// A snake bot: the safe step that gets closest to the food. Copy it and make it better.

/** @typedef {[number, number]} Cell */
/** @typedef {{width: number, height: number, wrap: boolean}} Board */
/** @typedef {Board & {snake: [Cell, ...Cell[]], food: Cell, walls: Cell[]}} Game */

/** @type {Record<string, Cell>} */
const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/** @type {(game: Game, step: Cell) => number} */
function cost({ width, height, wrap, snake, food, walls }, [dx, dy]) {
  let [x, y] = [snake[0][0] + dx, snake[0][1] + dy];
  if (wrap) [x, y] = [(x + width) % width, (y + height) % height];
  const outside = x < 0 || x >= width || y < 0 || y >= height;
  const deadly = outside || [...snake, ...walls].some((cell) => cell[0] === x && cell[1] === y);
  return (deadly ? 1e6 : 0) + Math.abs(x - food[0]) + Math.abs(y - food[1]);
}

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    const game = JSON.parse(line);
    const [best] = Object.entries(STEPS).sort((a, b) => cost(game, a[1]) - cost(game, b[1]));
    console.log(best?.[0]); // Notes go to console.error.
  }
});
