// The page's end of a session: it sizes the screen, and keeps a WebSocket to the server.

import { listenToButtons, listenToKeys, listenToPointer, showControls } from "./input.js";
import { Painter } from "./painter.js";

/** The most that the server draws. */
const [MOST_COLUMNS, MOST_ROWS] = [250, 80];
/** Of a cell, in pixels of the page. A larger window gets more cells, and not larger ones. */
const WIDEST_CELL = 15;
/** The server pings at least every 15 s. */
const SILENCE_MS = 20_000;
const LONGEST_RETRY_MS = 5000;

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} kind
 */
function part(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

const stage = part("stage", HTMLElement);
const canvas = part("screen", HTMLCanvasElement);
const transcript = part("text", HTMLElement);
const notice = part("notice", HTMLElement);
const again = part("again", HTMLButtonElement);
const commands = part("commands", HTMLElement);
const field = part("field", HTMLInputElement);
const painter = new Painter(canvas);
const isWall = document.body.classList.contains("wall");
const isReplay = document.body.classList.contains("replay");
const hasButtons = !isWall && (isReplay || matchMedia("(pointer: coarse)").matches);

/** What the socket is opened for. "Beat this" and "Play it" count once, so a reload finds the same game. */
let purpose = stage.dataset.purpose ?? "";
/** @type {WebSocket | undefined} */
let socket;
let needs = { columns: 0, rows: 0 };
let size = { columns: 0, rows: 0, width: 0 };
let failures = 0;
let hasEnded = false;
let timer = 0;
let isTranscriptDue = false;

/** @type {import("./input.js").Send} */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Chooses the largest cells of which enough fit, and tells whether that is a change. */
function measure() {
  const box = stage.getBoundingClientRect();
  const [across, down] = [box.width * devicePixelRatio, box.height * devicePixelRatio];
  const columns = Math.max(
    needs.columns,
    box.width < 640 && box.width < 1.4 * box.height ? 50 : 80,
  );
  const widest = isWall ? Number.POSITIVE_INFINITY : WIDEST_CELL * devicePixelRatio;
  const fitting = Math.min(across / columns, down / 2 / Math.max(needs.rows, 24), widest);
  const width = Math.max(2, Math.floor(fitting));
  const before = JSON.stringify(size);
  size = {
    columns: Math.min(Math.floor(across / width), MOST_COLUMNS),
    rows: Math.min(Math.floor(down / 2 / width), MOST_ROWS),
    width,
  };
  painter.nextWidth = width;
  return JSON.stringify(size) !== before;
}

function resize() {
  if (measure()) send({ size: [size.columns, size.rows] });
}

/** @param {string} words */
function tell(words) {
  notice.textContent = words.charAt(0).toUpperCase() + words.slice(1);
  again.hidden = !hasEnded;
}

/**
 * A page without TLS has no `navigator.clipboard`, and every page has this.
 * @param {string} text
 */
function copy(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) prompt("Copy this:", text);
}

/** @param {Uint8Array} frame */
function paint(frame) {
  const copied = painter.paint(frame);
  if (copied) copy(copied);
  stage.style.background = painter.paper;
  // The canvas begins on a whole pixel of the device, or it would be blurred.
  const box = stage.getBoundingClientRect();
  const centred = (
    /** @type {number} */ start,
    /** @type {number} */ room,
    /** @type {number} */ taken,
  ) =>
    `${Math.round((start + room / 2) * devicePixelRatio - taken / 2) / devicePixelRatio - start}px`;
  canvas.style.left = centred(box.left, box.width, canvas.width);
  canvas.style.top = centred(box.top, box.height, canvas.height);
  if (isTranscriptDue) return;
  isTranscriptDue = true;
  setTimeout(() => {
    transcript.textContent = painter.text();
    isTranscriptDue = false;
  }, 100);
}

/**
 * @param {{ping?: null, needs?: [number, number], controls?: import("./input.js").Controls,
 *   end?: string}} message
 */
function receive(message) {
  if ("ping" in message) send("pong");
  if (message.controls) showControls(message.controls, commands, field);
  if (message.needs) {
    needs = { columns: message.needs[0], rows: message.needs[1] };
    resize();
  }
  if (message.end === undefined) return;
  hangUp();
  // Nobody stands by a TV to press a button.
  hasEnded = !isWall;
  tell(message.end || "Thanks for playing.");
  if (hasEnded) again.focus();
  else timer = setTimeout(connect, LONGEST_RETRY_MS);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = undefined;
}

async function retry() {
  hangUp();
  if (failures > 0) tell("Connecting…");
  timer = setTimeout(connect, Math.min(250 * failures ** 2, LONGEST_RETRY_MS));
  failures += 1;
  // A socket is not told why it is refused, and the page is.
  const answer = failures === 3 ? await fetch(location.href).catch(() => undefined) : undefined;
  if (answer?.status === 403) location.reload();
}

function connect() {
  hangUp();
  measure();
  hasEnded = false;
  const query = `columns=${size.columns}&rows=${size.rows}${hasButtons ? "&buttons" : ""}&${purpose}`;
  const asked = JSON.stringify(size);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${query}`);
  socket.binaryType = "arraybuffer";
  socket.onclose = retry;
  socket.onopen = () => asked === JSON.stringify(size) || send({ size: [size.columns, size.rows] });
  timer = setTimeout(retry, SILENCE_MS);
  socket.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
    if (typeof data === "string") return receive(JSON.parse(data));
    if (notice.textContent) tell("");
    failures = 0;
    paint(new Uint8Array(data));
    if (!/^(beat|bot)=/.test(purpose)) return;
    purpose = "";
    history.replaceState(null, "", "/");
  };
}

/** @param {MouseEvent} event */
function tap(event) {
  // A phone shows its keyboard only in answer to a tap.
  if (!field.disabled) field.focus();
  const box = canvas.getBoundingClientRect();
  const cell = painter.width / devicePixelRatio;
  const [column, row] = [(event.clientX - box.left) / cell, (event.clientY - box.top) / cell / 2];
  if (event.target === canvas)
    send({ click: [column, row].map((at) => Math.max(0, Math.floor(at))) });
}

document.body.classList.add("live", ...(hasButtons ? ["buttons"] : []));
if (!isWall) {
  listenToKeys(send, field);
  listenToPointer(send, stage, tap);
  listenToButtons(send, part("arrows", HTMLElement), commands);
}
again.onclick = () => {
  again.blur();
  connect();
};
addEventListener("blur", () => send("away"));
addEventListener("online", () => hasEnded || connect());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) send("away");
  else if (!socket && !hasEnded) connect();
});
addEventListener("resize", resize);
new ResizeObserver(resize).observe(stage);
connect();
