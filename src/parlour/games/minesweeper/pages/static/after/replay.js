/** Plays an ended game again on its field. */

import { one, setAria } from "/static/js/dom.js";
import { fill, part, time } from "./parts.js";
import { Timeline } from "./timeline.js";

/** @typedef {(elapsedMs: number, minesLeft: number) => void} OnSeek */

// A long think is cut short, and the covered board is seen before the first move.
const LONGEST_WAIT_MS = 3000;
const FIRST_WAIT_MS = 400;

/**
 * Once `controls` has left the page, the field is another game's and is not touched.
 * @param {HTMLElement} controls
 * @param {any} game
 * @param {import("./timeline.js").PastMove[]} pastMoves
 * @param {import("./parts.js").Field} field
 * @param {() => import("./parts.js").Highlights} lesson What to point out just before the last move, and after it.
 * @param {OnSeek} [onSeek]
 */
export function mountReplay(controls, game, pastMoves, field, lesson, onSeek) {
  const timeline = new Timeline(game, pastMoves);
  const { moves } = timeline;
  const scrubber = one("input", HTMLInputElement, controls);
  const speed = one("select", HTMLSelectElement, controls);
  const button = part(controls, "play");
  let frame = 0;

  /** @param {number} wanted */
  function seek(wanted) {
    const wasAtEnd = timeline.isAtEnd;
    const changes = timeline.seek(Math.min(Math.max(wanted, 0), moves.length));
    if (timeline.isAtEnd === wasAtEnd) field.apply(changes);
    else {
      const unfinished = timeline.isAtEnd ? {} : { status: "playing", mine_spots: undefined };
      field.show({ ...game, ...unfinished, field: timeline.field.map((column) => [...column]) });
    }
    const spot = moves[timeline.position - 1]?.spot;
    if (spot) field.reveal(spot);
    redraw();
  }

  function redraw() {
    if (!controls.isConnected) return;
    const { position } = timeline;
    const last = moves[position - 1];
    const cursor = timeline.isAtEnd ? undefined : (last?.spot ?? undefined);
    field.highlight({ cursor, ...(position >= moves.length - 1 ? lesson() : {}) });
    scrubber.valueAsNumber = position;
    fill(controls, { move: position, moves: moves.length, clock: time(last?.elapsed_ms ?? 0) });
    onSeek?.(last?.elapsed_ms ?? 0, timeline.isAtEnd && game.status === "won" ? 0 : game.mines - timeline.flags);
    setAria(scrubber, "valuetext", part(controls, "where").textContent);
  }

  /** @param {number} position */
  function waitBefore(position) {
    if (position === 0) return FIRST_WAIT_MS;
    return Math.min(moves[position].elapsed_ms - moves[position - 1].elapsed_ms, LONGEST_WAIT_MS);
  }

  function play() {
    if (timeline.isAtEnd) seek(0);
    let [before, spare] = [performance.now(), 0];
    const advance = () => {
      if (!controls.isConnected) return;
      const now = performance.now();
      // A hidden tab gets no frames, and goes on from where it was.
      spare += Math.min(now - before, 250) * Number(speed.value);
      before = now;
      let next = timeline.position;
      while (next < moves.length && spare >= waitBefore(next)) spare -= waitBefore(next++);
      if (next !== timeline.position) seek(next);
      if (timeline.isAtEnd) pause();
      else frame = requestAnimationFrame(advance);
    };
    frame = requestAnimationFrame(advance);
    setAria(button, "pressed", true);
  }

  function pause() {
    cancelAnimationFrame(frame);
    setAria(button, "pressed", false);
  }

  /** @param {number} position */
  function stopAt(position) {
    pause();
    seek(position);
  }

  const toggle = () => (button.getAttribute("aria-pressed") === "true" ? pause() : play());
  button.addEventListener("click", toggle);
  part(controls, "back").addEventListener("click", () => stopAt(timeline.position - 1));
  part(controls, "next").addEventListener("click", () => stopAt(timeline.position + 1));
  scrubber.addEventListener("input", () => stopAt(scrubber.valueAsNumber));
  // The arrows, Home, End and the page keys are the slider's own.
  scrubber.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    toggle();
  });
  scrubber.max = String(moves.length);
  controls.hidden = false;
  redraw();
  return { redraw };
}
