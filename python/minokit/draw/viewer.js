"use strict";
// Plays the rounds that _viewer.py writes. Users' text reaches the page only as textContent.
const $ = (id) => document.getElementById(id);
const rounds = [...document.querySelectorAll("script.round")];
const SIDE_COLOURS = ["#7cc4ff", "#ffc46b"];
const INK = "#e8ebf4", FAINT = "#a3abc4", WRONG = "#ff8a80";
const CELL = 32, MARGIN = 2.6, UNTIMED_MS = 400;
let round, step, timer;

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function shape(parent, tag, attributes) {
  const made = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  parent.append(made);
}

// Draws a frame's board, `margin` cells from each edge. Returns a pen whose unit is one cell.
function drawBoard(canvas, side, frame, height, margin, showsPiece) {
  canvas.width = CELL * (side.width + 2 * margin);
  canvas.height = CELL * height;
  const pen = canvas.getContext("2d");
  pen.setTransform(CELL, 0, 0, CELL, CELL * margin, 0);
  pen.lineWidth = 0.12;
  const tile = ([x, y], fill, edge) => {
    const inset = edge ? 0.1 : 0.05;
    const box = [x + inset, height - y - 1 + inset, 1 - 2 * inset, 1 - 2 * inset];
    if (fill) { pen.fillStyle = fill; pen.fillRect(...box); }
    if (edge) { pen.strokeStyle = edge; pen.strokeRect(...box); }
  };
  for (let y = 0; y < height; y++) {
    const row = round.rows[frame.rows[y]] ?? [];
    for (let x = 0; x < side.width; x++) {
      tile([x, y], row[x] ? side.colours[row[x]] : y < side.visible && "#1b1e2c");
    }
  }
  if (showsPiece) {
    const best = frame.note?.line[0]?.piece;
    for (const cell of frame.piece?.cells ?? []) tile(cell, side.colours[frame.piece.kind], INK);
    pen.setLineDash([0.2, 0.12]);
    for (const cell of best?.cells ?? []) tile(cell, null, side.colours[best.kind]);
  }
  return pen;
}

function drawSide(canvas, side, frame, isMoving) {
  const pen = drawBoard(canvas, side, frame, side.height, MARGIN, isMoving);
  const column = (title, kinds, left) => {
    let top = Math.max(side.height - side.visible, 0) + 1.1;
    pen.font = "0.7px system-ui, sans-serif";
    pen.fillStyle = FAINT;
    pen.fillText(title, left, top - 0.4);
    for (const kind of kinds) {
      pen.fillStyle = side.colours[kind];
      for (const [x, y] of side.shapes[kind]) pen.fillRect(left + x / 2, top + y / 2, 0.45, 0.45);
      top += Math.max(...side.shapes[kind].map(([, y]) => y)) / 2 + 1.2;
    }
  };
  if (side.holds) column("hold", frame.held ? [frame.held] : [], -MARGIN);
  column("next", frame.queue, side.width + 0.4);
  const incoming = Math.min(frame.incoming, side.height);
  pen.fillStyle = WRONG;
  pen.fillRect(-0.4, side.height - incoming, 0.3, incoming);
}

// A step is [side, index of its frame], and a last one shows the end.
const frameAt = (at) => round.sides[round.steps[at][0]].frames[round.steps[at][1]];
const lastStep = () => round.steps.length - 1;
const xOf = (at) => `${(100 * at) / Math.max(lastStep(), 1)}%`;

function drawTimeline() {
  const svg = $("chart"), plot = $("plot");
  const line = (heights, colour) => shape(plot, "polyline", {
    points: heights.map((share, at) => `${at / Math.max(lastStep(), 1)},${1 - share}`).join(" "),
    fill: "none", stroke: colour, "stroke-width": 2, "vector-effect": "non-scaling-stroke",
  });
  plot.replaceChildren();
  svg.querySelectorAll("circle").forEach((dot) => dot.remove());
  const curves = round.chances ? [round.chances] : round.sides.map((side, index) =>
    round.shown.map((frames) => side.frames[frames[index]].rows.length / side.height));
  if (round.chances) line(round.chances.map(() => 0.5), "#343a52");
  curves.forEach((curve, index) => line(curve, round.chances ? INK : SIDE_COLOURS[index]));
  round.steps.forEach(([side], at) => {
    if (!frameAt(at).note?.is_mistake) return;
    const cy = `${100 - 100 * (curves[side] ?? curves[0])[at]}%`;
    shape(svg, "circle", { cx: xOf(at), cy, r: 5, fill: SIDE_COLOURS[side], stroke: "#0f111a" });
  });
  $("timeline").querySelectorAll("bdi").forEach((label, index) => {
    label.textContent = round.chances ? `${round.sides[index].name} wins` : "";
    label.style.color = SIDE_COLOURS[index];
  });
  $("legend").textContent = round.chances ? "The chance of winning" : "The height of the stack";
  $("timeline").ariaValueMax = lastStep();
}

function showNote(side, note) {
  $("note").replaceChildren();
  $("line").replaceChildren();
  if (!note) return;
  element($("note"), "strong", { textContent: note.heading, className: note.is_mistake ? "wrong" : "" });
  $("note").append(` ${note.words} `);
  if (note.link) element($("note"), "a", { href: note.link, target: "_blank", textContent: "Fumen" });
  const tops = note.line.flatMap(({ rows, piece }) => [rows.length, ...piece.cells.map(([, y]) => y + 1)]);
  for (const frame of note.line) {
    const figure = element($("line"), "figure");
    drawBoard(element(figure, "canvas"), side, frame, Math.max(4, ...tops), 0, true);
    element(figure, "figcaption", { textContent: frame.caption });
  }
}

function show(at) {
  step = Math.min(Math.max(at, 0), lastStep());
  const [mover] = round.steps[step], now = frameAt(step);
  round.sides.forEach((side, index) => {
    const figure = $("boards").children[index], frame = side.frames[round.shown[step][index]];
    drawSide(figure.querySelector("canvas"), side, frame, index === mover);
    figure.lastChild.textContent = (index === mover || step === lastStep()) && frame.caption || "\u00a0";
  });
  const chance = round.chances && Math.round(100 * round.chances[step]);
  $("status").textContent = [
    now.clock,
    step === lastStep() ? "the end" : `piece ${round.steps[step][1] + 1}`,
    round.chances && `${chance}% to ${100 - chance}%`,
  ].filter(Boolean).join(" · ");
  showNote(round.sides[mover], now.note);
  for (const end of ["x1", "x2"]) $("cursor").setAttribute(end, xOf(step));
  $("timeline").ariaValueNow = step;
}

function pause() {
  timer = clearTimeout(timer);
  $("play").textContent = "Play";
}

function play() {
  if (step === lastStep()) return pause();
  $("play").textContent = "Pause";
  const wait = frameAt(step + 1).time - frameAt(step).time;
  timer = setTimeout(() => { show(step + 1); play(); }, frameAt(step).clock ? wait : UNTIMED_MS);
}

function open(index) {
  $("rounds").selectedIndex = index = Math.min(Math.max(index, 0), rounds.length - 1);
  round = JSON.parse(rounds[index].textContent);
  // A player who is not moving is shown on the board of its next move.
  const next = round.sides.map(() => 0), height = Math.max(...round.sides.map((side) => side.height));
  round.shown = round.steps.map(([side]) => [[...next], next[side]++][0]);
  $("boards").replaceChildren();
  round.sides.forEach((side, index) => {
    side.height = height;
    const figure = element($("boards"), "figure");
    const name = element(element(figure, "figcaption"), "bdi", { textContent: side.name });
    name.style.color = SIDE_COLOURS[index];
    element(figure, "canvas", { role: "img", ariaLabel: "The board, hold and next pieces" });
    element(figure, "figcaption");
  });
  $("differences").textContent = round.differences;
  drawTimeline();
  $("back-mistake").hidden = $("on-mistake").hidden = !$("chart").querySelector("circle");
  show(0);
}

function toMistake(way) {
  for (let at = step + way; at >= 0 && at <= lastStep(); at += way) {
    if (frameAt(at).note?.is_mistake) return show(at);
  }
}

const COMMANDS = {
  ArrowLeft: () => show(step - 1),
  ArrowRight: () => show(step + 1),
  Home: () => show(0),
  End: () => show(Infinity),
  "[": () => open($("rounds").selectedIndex - 1),
  "]": () => open($("rounds").selectedIndex + 1),
  p: () => toMistake(-1),
  n: () => toMistake(1),
  " ": (wasPlaying) => {
    if (wasPlaying) return;
    if (step === lastStep()) show(0);
    play();
  },
};

function run(command) {
  const wasPlaying = timer !== undefined;
  pause();
  command(wasPlaying);
}

addEventListener("keydown", (event) => {
  const isForControl = event.key === " " && event.target.matches("button, select, summary");
  if (!(event.key in COMMANDS) || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  run(COMMANDS[event.key]);
});
addEventListener("click", ({ target }) => {
  const { key, move } = target.closest("button")?.dataset ?? {};
  if (key) run(COMMANDS[key]);
  if (move) run(() => {
    const [index, side, frame] = move.split(" ").map(Number);
    open(index);
    show(round.steps.findIndex((own) => own[0] === side && own[1] === frame));
    $("viewer").scrollIntoView();
  });
});
$("timeline").onpointerdown = $("timeline").onpointermove = (event) => {
  const { left, width } = $("timeline").getBoundingClientRect();
  if (event.buttons) run(() => show(Math.round((lastStep() * (event.clientX - left)) / width)));
};
$("rounds").onchange = () => run(() => open($("rounds").selectedIndex));
for (const script of rounds) element($("rounds"), "option", { textContent: script.title });
$("rounds").hidden = $("round-keys").hidden = rounds.length < 2;
open(0);
