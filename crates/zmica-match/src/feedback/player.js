// Steps through the game on a feedback page.

/**
 * @typedef {object} Frame
 * @property {string} status
 * @property {string | null} answer
 * @property {[number, string][]} changes A cell's index, and its letter with the way to the head.
 *
 * @typedef {object} Film
 * @property {number} width
 * @property {number} height
 * @property {number} start
 * @property {Frame[]} frames
 * @property {string} replay
 * @property {string} replay_file
 */

/** @type {Record<string, string>} */
const COLOURS = {
  "#": "#778",
  "~": "#626",
  "*": "#f55",
  x: "#999",
  o: "#c7f",
  "+": "#fd4",
  y: "#3b5",
  Y: "#bfc",
  t: "#48e",
  T: "#cdf",
};
/** @type {Record<string, [number, number]>} */
const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
const STEP_MILLISECONDS = 90;
const CANVAS_PIXELS = 1400;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`no ${selector}`);
  return found;
}

/** @type {Film} */
const film = JSON.parse(element("#film", HTMLScriptElement).text);
const canvas = element("canvas", HTMLCanvasElement);
const slider = element("input", HTMLInputElement);
const playButton = element("#play", HTMLButtonElement);
const last = film.frames.length - 1;
const side = Math.ceil(CANVAS_PIXELS / Math.max(film.width, film.height));
/** @type {number | undefined} */
let timer;

/**
 * In cells, from the middle of the one at `x` and `y`.
 * @param {CanvasRenderingContext2D} pen
 * @param {{x: number, y: number}} cell
 * @param {string} way
 * @param {number} length
 * @param {number} width
 */
function line(pen, { x, y }, way, length, width) {
  // A line of no length is not drawn by every browser.
  const [across, down] = STEPS[way] ?? [0.001, 0];
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(x + 0.5, y + 0.5);
  pen.lineTo(x + 0.5 + across * length, y + 0.5 + down * length);
  pen.stroke();
}

/**
 * @param {Map<number, string>} looks
 * @param {string | null} answer
 */
function draw(looks, answer) {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.setTransform(side, 0, 0, side, 0, 0);
  pen.lineCap = "round";
  for (let y = 0; y < film.height; y++) {
    for (let x = 0; x < film.width; x++) {
      pen.fillStyle = (x + y) % 2 ? "#14181d" : "#1a1f26";
      pen.fillRect(x, y, 1, 1);
    }
  }
  // Heads go on top.
  for (const letters of ["#~*xo+ty", "T", "Y"]) {
    for (const [index, look] of looks) {
      const letter = look.charAt(0);
      if (!letters.includes(letter)) continue;
      const cell = { x: index % film.width, y: Math.floor(index / film.width) };
      pen.fillStyle = pen.strokeStyle = COLOURS[letter] ?? "#fff";
      if ("#~".includes(letter)) pen.fillRect(cell.x, cell.y, 1, 1);
      else line(pen, cell, look.slice(1), 1, "YT".includes(letter) ? 0.85 : 0.62);
      if (letter === "Y" && answer) {
        pen.strokeStyle = "#fb2";
        line(pen, cell, answer, 0.8, 0.2);
      }
    }
  }
}

/** @param {number} wanted */
function show(wanted) {
  const at = Math.max(0, Math.min(last, wanted));
  const changes = film.frames.slice(0, at + 1).flatMap((frame) => frame.changes);
  const { status, answer } = film.frames[at] ?? { status: "", answer: null };
  // The last frame of a crash shows which way the snake went.
  const fatal = film.frames[at]?.changes.length === 0 ? film.frames[at - 1]?.answer : null;
  draw(new Map(changes), answer ?? fatal ?? null);
  slider.valueAsNumber = at;
  const next = answer ? `your bot answers ${answer}` : "the end";
  const place = `After move ${film.start + at} of ${film.start + last}`;
  element("output", HTMLOutputElement).value = `${place}, ${status}: ${next}`;
  if (at === last) stop();
}

function stop() {
  clearInterval(timer);
  timer = undefined;
  playButton.textContent = "Play";
}

/** @param {number} frames */
function step(frames) {
  stop();
  show(slider.valueAsNumber + frames);
}

playButton.onclick = () => {
  if (timer !== undefined) return stop();
  if (slider.valueAsNumber === last) show(0);
  timer = setInterval(() => show(slider.valueAsNumber + 1), STEP_MILLISECONDS);
  playButton.textContent = "Pause";
};
for (const [id, frames] of Object.entries({ first: -last, back: -1, on: 1, last })) {
  element(`#${id}`, HTMLButtonElement).onclick = () => step(frames);
}
slider.oninput = () => step(0);
document.onkeydown = (event) => {
  const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (frames === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(frames);
};

const link = element("figure a", HTMLAnchorElement);
link.href = URL.createObjectURL(new Blob([film.replay], { type: "application/json" }));
link.download = film.replay_file;
for (const text of document.querySelectorAll("figure ~ pre")) text.scrollTop = text.scrollHeight;
canvas.width = side * film.width;
canvas.height = side * film.height;
slider.max = String(last);
element("figure", HTMLElement).hidden = false;
show(last);
