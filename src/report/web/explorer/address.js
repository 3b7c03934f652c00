// The page's state, kept in the address so that a link shares it.
import { branches, game, mover, nodesAlong } from "./game.js";

/** Squares or the digits of columns, which may run together, and whatever else stands between commas and spaces. */
const WORDS = game.has_gravity && game.width < 10 ? /\d|[^,\s]+/g : /[a-z]\d+|[^,\s]+/gi;

export const BOTH = "both";
/** Each switch, and whether it is on unless the address says otherwise. */
export const SWITCHES = { values: true, candidates: true, fold: false };

const YES = ["on", "true", "yes", "1", ""];
const NO = ["off", "false", "no", "0"];

/** What the address asks for. `notice` tells of any part that this page cannot show. */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [label, side] = [fields.get("player"), fields.get("you")];
  const player = game.players.find((known) => known.label === label) ?? game.players.find((known) => same(known.label, label));
  const you = [...game.sides, BOTH].find((known) => same(known, side));
  const [line, stray] = follow((fields.get("moves") ?? "").normalize("NFKC").match(WORDS) ?? []);
  const notices = [
    stray && `The link's move “${stray}” cannot be played here, so the game stops before it.`,
    label && !player && `This page has no player “${label}”.`,
    side && !you && `The link's you=${side} is none of ${game.sides.join(", ")} and ${BOTH}.`,
  ];
  const state = {
    line,
    ahead: [],
    // The browser keeps this through a reload, and a link does not carry it.
    start: Array.isArray(history.state?.start) ? follow(history.state.start)[0] : [...line],
    player: player ?? game.players[game.opponent],
    you: you ?? mover(game.root),
    ...SWITCHES,
  };
  for (const [name, word] of fields) {
    const isOn = [YES, NO].map((words) => words.some((known) => same(known, word))).indexOf(true);
    if (Object.hasOwn(SWITCHES, name) && isOn >= 0) state[name] = isOn === 0;
    else if (Object.hasOwn(SWITCHES, name)) notices.push(`The link's ${name}=${word} is neither on nor off.`);
    else if (!["moves", "player", "you"].includes(name)) notices.push(`A link has no “${name}”.`);
  }
  return { ...state, notice: notices.filter(Boolean).join(" ") };
}

function same(known, typed) {
  return known.toLowerCase() === typed?.normalize("NFKC").trim().toLowerCase();
}

export function writeAddress(state) {
  // A notebook's frame has no address of its own.
  if (location.protocol === "about:") return;
  const names = (line) => line.map((branch) => branch.name);
  const fields = [
    `moves=${names(state.line).join(",")}`,
    new URLSearchParams({ player: state.player.label, you: state.you }),
    ...Object.keys(SWITCHES)
      .filter((name) => state[name] !== SWITCHES[name])
      .map((name) => `${name}=${state[name] ? "on" : "off"}`),
  ];
  history.replaceState({ start: names(state.start) }, "", `#${fields.join("&")}`);
}

/** The branches with these names as far as they lead, and the first name that leads nowhere. */
function follow(names) {
  const line = [];
  for (const name of names) {
    const named = (word) => branches(nodesAlong(line).at(-1)).find((known) => known.name === word);
    // A pass may be left out.
    const pass = named("pass");
    if (pass && name.toLowerCase() !== "pass") line.push(pass);
    const branch = named(name.toLowerCase());
    if (!branch) return [line, name];
    line.push(branch);
  }
  return [line, null];
}
