// A double click on a button counts as one click.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

/**
 * Drops the second click of a double click on a button. A fast server has already answered the first one,
 * so the second would end the next turn or answer the next prompt. A button that is meant to be pressed
 * many times in a row opts out with `data-repeats`.
 */
export function ignoreDoubleClicks() {
  /** @type {MouseEvent | null} */
  let previous = null;
  let touched = false;
  /** Safari does not count taps in `detail`. @param {MouseEvent} click */
  function isSecondTap({ timeStamp, clientX, clientY }) {
    if (!touched || !previous || timeStamp - previous.timeStamp > DOUBLE_TAP_MS) return false;
    return Math.hypot(clientX - previous.clientX, clientY - previous.clientY) < DOUBLE_TAP_PX;
  }
  /** @param {MouseEvent} click */
  function filter(click) {
    const byKeyboard = click.detail === 0;
    if (byKeyboard) return;
    const second = click.detail > 1 || isSecondTap(click);
    previous = click;
    if (!second || !(/** @type {Element} */ (click.target).closest("button:not([data-repeats])"))) return;
    click.preventDefault();
    click.stopPropagation();
  }
  addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType === "touch"), true);
  addEventListener("click", filter, true);
}
