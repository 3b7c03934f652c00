// What positions and moves are worth. A node's `worth` is for the first side: a proved `winner`, or an `estimate`.
import { DISCS_AHEAD, levelOfEstimate } from "../shared/course.js";
import { setup } from "./server.js";

const SIGNS = { first: 1, draw: 0, second: -1 };
const WINNERS = ["second", "draw", "first"];
const VERDICTS = ["loss", "draw", "win"];
/** The estimate of a game whose end the search has seen. */
const DECIDED = 1000;
/** In the points of an estimate: discs, `expert`'s own, or the share of random games. */
const LARGE_LEAD = setup.has_margin ? DISCS_AHEAD : setup.players.some(({ label }) => label === "expert") ? 3 : 0.7;
const MISTAKES = Object.fromEntries(setup.mistakes);

export const isProved = (node) => Boolean(node.worth.winner);
/** Turns what is good for the first side into what is good for the mover. */
const signOf = (node) => (node.frame.mover === 0 ? 1 : -1);
const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

/** Takes in what the server has found. A proof is never given up for less. */
export function learn(node, found) {
  const known = Object.entries(found).filter(([, value]) => value !== null);
  if (found.winner || !isProved(node)) Object.assign(node.worth, Object.fromEntries(known));
  const { parent } = node;
  if (!found.winner || !parent || isProved(parent)) return;
  // One winning move settles the position before it, and so do all of its moves.
  const verdicts = parent.frame.legal.map(({ name }) => verdict(parent, parent.after(name)));
  if (verdicts.includes(1) || !verdicts.includes(null)) learn(parent, { winner: WINNERS[1 + signOf(parent) * Math.max(...verdicts)] });
}

/** What `node` is proved to be worth to the mover of `at`: 1, 0, -1, or null. */
function verdict(at, node) {
  return isProved(node) ? signOf(at) * SIGNS[node.worth.winner] + 0 : null;
}

/** From 1, where the first side wins, to -1. An estimate stays short of both. */
export function level(node) {
  const { winner, estimate } = node.worth;
  if (winner) return SIGNS[winner];
  return estimate === undefined ? null : levelOfEstimate(estimate, LARGE_LEAD);
}

/** Higher for a move that is better for its mover. */
export function merit(node, name) {
  const child = node.after(name);
  return signOf(node) * (level(child) ?? -2 * signOf(node));
}

export function seemsLost(node, name) {
  return node.after(name).worth.estimate === -signOf(node) * DECIDED;
}

function points(estimate) {
  const places = setup.has_margin || Math.abs(estimate) >= 10 ? 0 : 1;
  return signed(Number(estimate.toFixed(places)) + 0);
}

/** A move's worth to its mover, as the board shows it. */
export function moveWorth(node, name) {
  const child = node.after(name);
  const { margin, turns, estimate } = child.worth;
  const value = VERDICTS[1 + (verdict(node, child) ?? NaN)];
  if (!value) {
    if (estimate === undefined) return null;
    const own = signOf(node) * estimate;
    const guess = Math.abs(own) === DECIDED ? VERDICTS[1 + Math.sign(own)] : points(own);
    return { text: `≈${guess}`, short: guess, words: `estimated ${guess}`, tone: "estimate" };
  }
  let [text, short] = [value, value[0].toUpperCase()];
  if (margin) [text, short] = [`${value} by ${Math.abs(margin)}`, signed(signOf(node) * margin)];
  else if (turns !== undefined && (turns > 0 || value === "win")) {
    const all = turns + Number(value === "win");
    [text, short] = [`${value} in ${all}`, short + all];
  }
  return { text, short, words: text, tone: value };
}

/** A sentence about a position's value. */
export function prospect(node) {
  const { winner, margin, estimate } = node.worth;
  const side = (lead) => setup.look.sides[lead > 0 ? 0 : 1];
  if (winner === "draw") return "With perfect play: draw";
  if (winner) return `With perfect play: ${side(SIGNS[winner])} wins${margin ? ` by ${Math.abs(margin)}` : ""}`;
  if (estimate === undefined) return "Not solved yet";
  if (Math.abs(estimate) === DECIDED) return `Not proved, but ${side(estimate)} seems to win`;
  const lead = points(Math.abs(estimate));
  return `Not solved. The estimate is ${lead === "0" ? "even" : `${lead} for ${side(estimate)}`}`;
}

/** What is wrong with a move, in words that follow "it". The rule is that of `Mistake::of`. */
export function mistake(node, { name, flaw }) {
  const [before, after] = [verdict(node, node), verdict(node, node.after(name))];
  if (before === null || after === null) return MISTAKES[flaw];
  return before > after ? MISTAKES[flaw ?? `${VERDICTS[1 + before]}-to-${VERDICTS[1 + after]}`] : undefined;
}

/** What would be wrong with a move, if the position were not lost anyway. */
export function carelessness(node, { flaw }) {
  return verdict(node, node) === -1 ? MISTAKES[flaw] : undefined;
}

/** The moves that are known to be no mistake. */
export function soundMoves(node) {
  const { legal } = node.frame;
  const keeping = legal.filter(({ name }) => isProved(node) && verdict(node, node.after(name)) === verdict(node, node));
  const urgent = legal.some(({ flaw }) => flaw) ? legal.filter(({ flaw }) => !flaw) : [];
  return urgent.length > 0 ? urgent : keeping;
}
