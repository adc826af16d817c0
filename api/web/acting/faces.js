// Typing the faces of physical dice.

import { NumbersInput } from "../forms/inputs.js";
import { ProblemText } from "../ui/notices.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { RollRequest } from "../types.js" */

// These dice show their highest face as 0 or 00.
const NUMBERED_FROM_ZERO = [10, 100];

/** Throws if they are not faces of that roll. @param {RollRequest} roll @param {number[]} [typed] */
export function checkedFaces({ count, sides }, typed = []) {
  const faces = typed.map((face) => (face === 0 && NUMBERED_FROM_ZERO.includes(sides) ? sides : face));
  if (faces.length !== count || faces.some((face) => face < 1 || face > sides)) {
    throw new Error(t("Give {count}, from 1 to {sides}.", { count, sides }));
  }
  return faces;
}

export function howToType() {
  return t("Roll, and type each face, with spaces between");
}

/**
 * The answer to a prompt for a roll.
 * @param {{roll: RollRequest, primary: boolean, onFaces: (faces: number[]) => void}} props
 */
export function FacesAnswer({ roll, primary, onFaces }) {
  const [typed, setTyped] = useState(/** @type {number[] | undefined} */ (undefined));
  const [error, setError] = useState(/** @type {unknown} */ (undefined));
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    try {
      onFaces(checkedFaces(roll, typed));
    } catch (thrown) {
      setError(thrown);
    }
  }
  const example = Array.from(
    { length: Math.min(roll.count, 3) },
    (_, place) => ((place + 2) % roll.sides) + 1,
  );
  return html`<form class="row faces" onSubmit=${submit}>
    <${NumbersInput} required size="10" aria-label=${howToType()} onChange=${setTyped}
      placeholder=${t("e.g. {faces}", { faces: example.join(" ") })} />
    <button class=${primary ? "primary" : ""} data-command="SupplyDice">${t("Use these")}</button>
    <${ProblemText} error=${error} />
  </form>`;
}
