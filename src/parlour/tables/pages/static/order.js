/** Ordering the seats, by dragging or with buttons. */

import { all, on, one } from "/static/js/dom.js";

const list = one("#seats");
/** Dragging this near the top or the bottom of the screen scrolls it. */
const EDGE_PX = 110;

/** @param {Element} seat */
const nameIn = (seat) => one("bdi", HTMLElement, seat).textContent ?? "";

/** @param {(names: string[]) => void} reordered */
export function watchSeats(reordered) {
  /**
   * The others move round it, so that it keeps the focus and the pointer.
   * @param {Element} seat
   * @param {number} to
   */
  function move(seat, to) {
    const others = [...list.children].filter((other) => other !== seat);
    seat.before(...others.slice(0, to));
    seat.after(...others.slice(to));
    one("#seat-news").textContent = `${nameIn(seat)}, ${to + 1} / ${list.children.length}`;
    reordered([...list.children].map(nameIn));
  }

  on("click", "[data-move]", (button) => {
    const [seat, seats] = [/** @type {Element} */ (button.parentElement), [...list.children]];
    // It is a circle: up from the first seat is the last.
    move(seat, (seats.indexOf(seat) + Number(button.dataset.move) + seats.length) % seats.length);
    seat.scrollIntoView({ block: "nearest" });
  });

  on("pointerdown", "#seats .grip", (grip, { pointerId, clientY }) => {
    const seat = /** @type {Element} */ (grip.parentElement);
    let [y, heading] = [clientY, 0];
    grip.setPointerCapture(pointerId);
    grip.onpointermove = (event) => {
      [y, heading] = [event.clientY, Math.sign(event.clientY - clientY)];
      follow();
    };
    seat.classList.add("dragged");

    function follow() {
      const seats = all("li", HTMLElement, list);
      const to = Math.max(0, seats.map((other) => other.getBoundingClientRect().top <= y).lastIndexOf(true));
      if (seats[to] !== seat) move(seat, to);
    }

    (function scrollAtTheEdges() {
      if (!grip.hasPointerCapture(pointerId)) return seat.classList.remove("dragged");
      if (heading < 0 ? y < EDGE_PX : heading > 0 && y > innerHeight - EDGE_PX) scrollBy(0, heading * 10);
      follow();
      requestAnimationFrame(scrollAtTheEdges);
    })();
    grip.onlostpointercapture = () => (grip.onpointermove = null);
  });
}
