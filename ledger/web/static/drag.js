// Dragging someone to a new place in the order, by mouse or finger. A plain press opens a form that does the same.
import { all, make, on } from "./dom.js";

const LEAST_PIXELS = 12;

function clearMarks() {
  for (const row of all("[data-drop]", HTMLElement)) row.removeAttribute("data-drop");
}

/**
 * Marks the row that they would go before or after.
 * @param {Element | null} dragged
 * @param {PointerEvent} event
 */
function mark(dragged, event) {
  clearMarks();
  const row = document.elementFromPoint(event.clientX, event.clientY)?.closest("#order .fighter");
  if (!row || row === dragged || !row.querySelector("[data-drags]")) return;
  const { top, height } = row.getBoundingClientRect();
  row.setAttribute("data-drop", event.clientY < top + height / 2 ? "before" : "after");
}

/** @param {HTMLElement | null} dragged */
function drop(dragged) {
  const [row] = all("[data-drop]", HTMLElement);
  if (!(row && dragged)) return;
  const side = row.dataset.drop ?? "";
  const fields = { verb: "combat move", name: dragged.dataset.name ?? "", [side]: row.dataset.name ?? "" };
  // It is sent as any button is.
  const button = document.body.appendChild(make("button", "unseen"));
  button.dataset.do = String(new URLSearchParams(fields));
  button.click();
  button.remove();
}

export function listenForDrags() {
  on("pointerdown", "[data-drags]", (handle, down) => {
    const dragged = handle.closest("li");
    const ended = new AbortController();
    const { signal } = ended;
    let hasMoved = false;
    handle.setPointerCapture(down.pointerId);
    /** @param {PointerEvent} event */
    const follow = (event) => {
      hasMoved ||= Math.abs(event.clientY - down.clientY) > LEAST_PIXELS;
      if (hasMoved) mark(dragged, event);
    };
    /** @param {PointerEvent} event */
    const end = (event) => {
      if (event.type === "pointerup") drop(dragged);
      clearMarks();
      // A click follows the letting go.
      setTimeout(() => ended.abort());
    };
    handle.addEventListener("pointermove", follow, { signal });
    handle.addEventListener("pointerup", end, { signal });
    handle.addEventListener("pointercancel", end, { signal });
    handle.addEventListener("click", (event) => hasMoved && event.preventDefault(), { signal });
  });
}
