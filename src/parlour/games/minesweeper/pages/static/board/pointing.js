/** The mouse and the fingers on a board. */

const LONG_PRESS_MS = 320;
/** How far a press may slide, in pixels, before it is a drag. */
const SLACK = 12;
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];

/** @typedef {{clientX: number, clientY: number}} Point */
/**
 * @typedef {object} Surface
 * @property {() => boolean} canPan
 * @property {(right: number, down: number) => void} pan
 * @property {(factor: number, about: Point) => void} zoom
 * @property {(point: Point | null) => void} press Shows what letting go would act on.
 * @property {(point: Point) => "now" | "on release"} hold Says when a long press acts. One that shovels waits, since
 *   the finger may only be resting before a pan.
 * @property {(point: Point, how: "main" | "other" | "mark" | "chord") => void} act
 */

/** @type {(from: Point, to: Point) => number} */
const distance = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);

/** @type {(element: HTMLElement, surface: Surface) => void} */
export function followMouse(element, surface) {
  /** @type {{start: Point, last: Point, isChord: boolean, isDrag: boolean} | null} */
  let held = null;

  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("mousedown", (event) => {
    if (event.button === MIDDLE) event.preventDefault();
    if (event.button === RIGHT && held) held.isChord = true;
    else if (event.button === RIGHT || (event.button === LEFT && event.ctrlKey)) surface.act(event, "mark");
    else if (event.button <= MIDDLE) {
      held = { start: event, last: event, isChord: event.buttons > 1, isDrag: false };
      surface.press(event);
    }
  });
  addEventListener("mousemove", (event) => {
    if (!held) return;
    held.isDrag ||= surface.canPan() && distance(held.start, event) > SLACK;
    surface.press(held.isDrag ? null : event);
    if (!held.isDrag) return;
    surface.pan(event.clientX - held.last.clientX, event.clientY - held.last.clientY);
    held.last = event;
  });
  addEventListener("mouseup", (event) => {
    if (!held || (event.button === RIGHT && !held.isChord)) return;
    surface.press(null);
    if (!held.isDrag) surface.act(event, held.isChord ? "chord" : "main");
    held = null;
  });
  element.addEventListener(
    "wheel",
    (event) => {
      // A trackpad's pinch comes as a wheel with Ctrl.
      const zooms = event.ctrlKey || event.metaKey;
      if (!zooms && !surface.canPan()) return;
      event.preventDefault();
      if (zooms) surface.zoom(Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), event);
      else if (event.shiftKey) surface.pan(-event.deltaY - event.deltaX, 0);
      else surface.pan(-event.deltaX, -event.deltaY);
    },
    { passive: false },
  );
}

/** @type {(element: HTMLElement, surface: Surface) => void} */
export function followFingers(element, surface) {
  /** @type {Map<number, {start: Point, last: Point, isTap: boolean, isHeld: boolean}>} */
  const fingers = new Map();
  let longPress = 0;

  function endTaps() {
    for (const finger of fingers.values()) finger.isTap = false;
    clearTimeout(longPress);
    surface.press(null);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    event.preventDefault(); // or the mouse's events would follow
    // Quick taps overlap. But a finger that joins one that has moved or rested is there to pinch.
    const isPinch = [...fingers.values()].some(({ isTap, isHeld }) => isHeld || !isTap);
    const finger = { start: event, last: event, isTap: true, isHeld: false };
    fingers.set(event.pointerId, finger);
    if (isPinch) return endTaps();
    surface.press(event);
    clearTimeout(longPress);
    longPress = setTimeout(() => {
      if (fingers.size > 1 || !fingers.has(event.pointerId)) return endTaps();
      finger.isHeld = true;
      if (surface.hold(event) === "on release") return;
      endTaps();
      surface.act(event, "other");
    }, LONG_PRESS_MS);
  });
  element.addEventListener("pointermove", (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger || (finger.isTap && distance(finger.start, event) <= SLACK)) return;
    endTaps();
    const { last } = finger;
    const other = [...fingers.values()].find((each) => each !== finger)?.last;
    finger.last = event;
    // A pinch grows the board about the other finger, so both keep hold of their cells.
    const growth = other ? distance(other, event) / distance(other, last) : 1;
    if (!(growth > 0 && growth < Infinity)) return;
    const anchor = other ?? last;
    if (other) surface.zoom(growth, other);
    const right = event.clientX - anchor.clientX - (last.clientX - anchor.clientX) * growth;
    const down = event.clientY - anchor.clientY - (last.clientY - anchor.clientY) * growth;
    surface.pan(right / fingers.size, down / fingers.size);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      const finger = fingers.get(event.pointerId);
      if (!finger) return;
      fingers.delete(event.pointerId);
      if (finger.isTap && type === "pointerup") surface.act(finger.start, finger.isHeld ? "other" : "main");
      if (!fingers.size || type === "pointercancel") endTaps();
    });
  }
}
