// A game's course: the graph of its value, and the list of its moves. Whatever leads to a position has a `data-frame`.
import { classes, html, patch, svg } from "./dom.js";

/** A large lead, in a game that has a margin. */
export const DISCS_AHEAD = 14;
/** It stays short of a proved win. */
export const levelOfEstimate = (estimate, largeLead) => 0.85 * Math.tanh(estimate / largeLead);

/**
 * Each of `steps` is a position, with its `frame`, and a `level` from 1 (the first side wins) to -1, or null. It may
 * be marked `isEstimate`, `isMistake`, `isDeciding` or `isCurrent`. The graph has room for at least `room` steps.
 */
export function drawGraph(element, sides, steps, room = 0) {
  const paths = { proved: "", estimated: "", errs: "", deciding: "" };
  const height = (step) => (typeof step?.level === "number" ? 1.5 - step.level : null);
  steps.forEach((step, at) => {
    const [before, after] = [height(steps[at - 1]), height(step)];
    if (step.isDeciding) paths.deciding += `M${at}.5 0V3`;
    if (after === null) return;
    if (before === null) paths[step.isEstimate ? "estimated" : "proved"] += `M${at} ${after}h1`;
    else if (step.isEstimate) paths.estimated += `M${at} ${before}L${at + 1} ${after}`;
    else if (steps[at - 1].isEstimate) {
      paths.estimated += `M${at} ${before}L${at}.5 ${after}`;
      paths.proved += `M${at}.5 ${after}h.5`;
    } else paths.proved += `M${at} ${before}h.5V${after}h.5`;
    if (step.isMistake && before !== null) paths.errs += `M${at}.5 ${before}V${after}`;
  });
  const column = (step, x) => {
    const kind = classes({ unsolved: height(step) === null, current: step.isCurrent });
    return svg("rect", { "data-frame": step.frame, class: kind, x, width: 1, height: 3 });
  };
  const attributes = {
    viewBox: `0 0 ${Math.max(steps.length, room)} 3`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": "Who wins with best play, after each move",
  };
  const scale = [`${sides[0]} wins`, "draw", `${sides[1]} wins`].map((words) => html("span", {}, words));
  const lines = Object.entries(paths).map(([kind, d]) => svg("path", { class: kind, d }));
  patch(element, html("div", {}, ...scale), svg("svg", attributes, ...steps.map(column), ...lines));
}

/** Each of `moves` is a step with a `number` and a `name`, or a list of such: a variation. The Tab key reaches a move that `isFork`. */
export function drawMoves(element, moves) {
  const item = (move) => {
    if (Array.isArray(move)) return html("div", { class: "variation" }, ...move.map(item));
    const kind = classes({ mistake: move.isMistake, deciding: move.isDeciding, current: move.isCurrent });
    const attributes = { "data-frame": move.frame, class: kind, tabindex: move.isFork ? 0 : -1 };
    return html("button", attributes, html("small", {}, move.number), ` ${move.name}`);
  };
  patch(element, ...moves.map(item));
}
