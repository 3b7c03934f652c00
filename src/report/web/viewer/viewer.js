// Steps through the games of a page. Their boards are already drawn: this only shows one at a time.
import { DISCS_AHEAD, drawGraph, drawMoves, levelOfEstimate } from "../shared/course.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", d: "deciding", m: "mistake" };

/** One game on the page. A frame is one of its boards: the start, or the board after a ply. */
class Viewer {
  constructor(element, index) {
    this.element = element;
    this.game = element.dataset.game ?? String(index + 1);
    this.frames = [...element.querySelectorAll(".diagram")];
    this.course = JSON.parse(element.dataset.course);
    /** What the address calls each frame. */
    this.moves = ["start", ...this.course.addresses];
    this.status = element.querySelector('[role="status"]');
    // Unseen copies of all captions share the status's place, so that its height never changes.
    this.status.after(...this.frames.map((frame) => withCaption(document.createElement("p"), frame)));
    element.onclick = (event) => {
      const control = event.target.closest("[data-step], [data-frame]");
      if (control) this.go(control.dataset);
    };
    // A click anywhere in it then takes the keys.
    element.tabIndex = -1;
    element.classList.add("live");
    this.show(Number(element.dataset.opensAt));
  }

  /** The frame that a control leads to. */
  target({ step, frame }) {
    const { current } = this;
    const last = this.frames.length - 1;
    const mistakes = [...this.frames.keys()].filter((at) => this.frames[at].classList.contains("mistake"));
    const steps = {
      first: 0,
      back: Math.max(current - 1, 0),
      next: Math.min(current + 1, last),
      last,
      mistake: mistakes.find((at) => at > current) ?? mistakes[0],
    };
    return steps[step] ?? Number(frame);
  }

  go(control) {
    this.show(this.target(control));
    this.writeAddress();
  }

  show(index) {
    this.current = index;
    this.frames.forEach((frame, at) => frame.classList.toggle("current", at === index));
    withCaption(this.status, this.frames[index]);
    this.drawCourse();
    // Unlike `disabled`, this leaves the keyboard's focus where it is.
    for (const button of this.element.querySelectorAll("[data-step]")) {
      button.setAttribute("aria-disabled", this.target(button.dataset) === index);
    }
  }

  drawCourse() {
    const { sides, levels, estimates, moves, deciding } = this.course;
    const steps = this.frames.map((board, frame) => {
      const [number, name] = moves[frame - 1] ?? [];
      const marks = { isMistake: board.classList.contains("mistake"), isDeciding: frame === deciding, isCurrent: frame === this.current };
      const isEstimate = estimates[frame] !== null;
      const level = isEstimate ? levelOfEstimate(estimates[frame], DISCS_AHEAD) : levels[frame];
      return { frame, number, name, level, isEstimate, ...marks };
    });
    const graph = this.element.querySelector(".graph");
    if (graph) drawGraph(graph, sides, steps);
    drawMoves(this.element.querySelector(".moves"), steps.slice(1));
  }

  writeAddress() {
    // A notebook's frame has no address of its own.
    if (location.protocol === "about:") return;
    history.replaceState(null, "", `#game=${this.game}&move=${this.moves[this.current]}`);
  }

  /** The title that opens and closes it, if it has one. */
  get title() {
    return this.element.closest("details")?.querySelector("summary");
  }

  get isFolded() {
    return this.element.closest("details")?.open === false;
  }

  unfold() {
    if (this.title) this.title.parentElement.open = true;
  }

  get heightInSight() {
    return this.isFolded ? 0 : heightInSight(this.element);
  }

  /** Scrolls to the board if less than half of it is on the screen. */
  bringBoardIntoSight() {
    const board = this.frames[this.current];
    if (heightInSight(board) < board.offsetHeight / 2) board.scrollIntoView({ block: "nearest" });
  }
}

function withCaption(paragraph, frame) {
  paragraph.textContent = frame.querySelector("figcaption").textContent;
  paragraph.classList.toggle("mistake", frame.classList.contains("mistake"));
  return paragraph;
}

function heightInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

/** The game that has the focus, in itself or in its title, unless that was scrolled away. */
function focusedViewer(focused) {
  const inside = viewers.find((viewer) => viewer.element.contains(focused) && viewer.heightInSight > 0);
  return inside ?? viewers.find((viewer) => viewer.title === focused && heightInSight(focused) > 0);
}

function mostVisibleViewer() {
  const shown = viewers.filter((viewer) => viewer.heightInSight > 0);
  return shown.sort((a, b) => b.heightInSight - a.heightInSight)[0];
}

function onKey(event) {
  const step = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  // Outside a game, Home and End scroll the page, and the arrows a table that has the focus.
  const isInTable = event.target.matches(".scrolls") && heightInSight(event.target) > 0;
  const scrolls = step === "first" || step === "last" || (isInTable && event.key.startsWith("Arrow"));
  const viewer = focusedViewer(event.target) ?? (!scrolls && mostVisibleViewer());
  const button = viewer && viewer.element.querySelector(`[data-step="${step}"]`);
  if (!button) return;
  event.preventDefault();
  viewer.unfold();
  viewer.go(button.dataset);
  viewer.bringBoardIntoSight();
}

/** Shows the game and move that the address names, or says that the page lacks them. */
function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [game, move] = [fields.get("game"), fields.get("move")];
  notice.hidden = true;
  if (game === null && move === null) return;
  const viewer = game === null ? viewers[0] : viewers.find((known) => known.game === game);
  if (!viewer) return complain(`This page has no game ${game}.`);
  viewer.unfold();
  if (move !== null) {
    if (!viewer.moves.includes(move)) return complain(`Game ${viewer.game} has no move ${move}.`);
    viewer.show(viewer.moves.indexOf(move));
  }
  viewer.element.focus({ preventScroll: true });
  (viewer.title ?? viewer.element).scrollIntoView();
  viewer.bringBoardIntoSight();
}

function complain(message) {
  Object.assign(notice, { textContent: message, hidden: false });
  notice.scrollIntoView({ block: "nearest" });
}

const viewers = [...document.querySelectorAll(".viewer")].map((element, index) => new Viewer(element, index));
const notice = Object.assign(document.createElement("p"), { className: "card bad-address", role: "alert" });
document.querySelector("main").prepend(notice);

for (const viewer of viewers) {
  // The click comes before the game unfolds.
  viewer.title?.addEventListener("click", () => viewer.isFolded && viewer.writeAddress());
}
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress();
