// Finds the field that an error is about, and says in the reader's language what is wrong with it.
// Each field's element has `data-field`, which is its name, or its place in a list.

import { Problem } from "../../clients/js/index.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";

/** @typedef {{field: HTMLElement, text: string}} Fault */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const FIELD_NAME = /`(\w+)`/g;
const PLACE = /( - at |（場所：)`\$[^`]*`）?/;
const CONTROLS = "input, select, textarea";
/** The field that a refusal is about, where its code tells. @type {Record<string, string>} */
const FIELD_BY_CODE = { over_maximum: "hp", missing_power_row: "power", duplicate_id: "id" };

/** The first field that breaks its own limits, before anything is sent. @param {HTMLFormElement} form @returns {Fault | null} */
export function typingFault(form) {
  const control = /** @type {HTMLInputElement | null} */ (form.querySelector(`:is(${CONTROLS}):invalid`));
  return control && { field: control.closest("label, .item") ?? control, text: whyInvalid(control) };
}

/** The browser's own message would be in the browser's language. @param {HTMLInputElement} control */
function whyInvalid({ validity, validationMessage, min, max }) {
  if (validity.customError) return validationMessage;
  if (validity.badInput || validity.stepMismatch) return t("Give a whole number.");
  if (validity.valueMissing) return t("This is needed.");
  if (validity.rangeUnderflow) return t("It must be {least} or more.", { least: min });
  if (validity.rangeOverflow) return t("It must be {most} or less.", { most: max });
  return t("This cannot be used here.");
}

/** The field that the server refused, if the form has it. @param {HTMLFormElement} form @param {unknown} error @returns {Fault | null} */
export function refusalFault(form, error) {
  if (!(error instanceof Problem)) return null;
  const params = /** @type {{params?: Record<string, unknown>}} */ (error.document).params ?? {};
  const steps = String(params.path ?? "").match(/\w+/g) ?? [];
  const fields = /** @type {HTMLElement[]} */ ([...form.querySelectorAll("[data-field]")]);
  const around = atPath(fields, steps);
  const within = around ? fields.filter((field) => around.contains(field)) : fields;
  const quoted = Object.values(params).map(String);
  const named = Array.from(error.message.matchAll(FIELD_NAME), ([, name]) =>
    atPath(fields, [...steps, name]),
  );
  const field = holdingValue(within, FIELD_BY_CODE[error.code], quoted) ?? named.find(Boolean) ?? around;
  return field ? { field, text: plainWords(error) } : null;
}

/** A refusal of content starts with the path of its field, which a form has no use for. @param {unknown} error */
export function plainWords(error) {
  if (!(error instanceof Problem)) return String(error);
  const path = String(Object(error.document).params?.path);
  const { message } = error;
  return plainly(message.startsWith(path) ? message.slice(path.length + 1).trimStart() : message);
}

/**
 * The field with the longest path that the steps end in. The first steps may be the request's own,
 * such as the `sheet` of a command.
 * @param {HTMLElement[]} fields @param {string[]} steps
 */
function atPath(fields, steps) {
  const byPath = new Map(fields.map((field) => [pathOf(field), field]));
  return steps.map((_, start) => byPath.get(steps.slice(start).join("."))).find(Boolean);
}

/** @param {HTMLElement} field @returns {string} */
function pathOf(field) {
  const parent = /** @type {HTMLElement | null | undefined} */ (field.parentElement?.closest("[data-field]"));
  return parent ? `${pathOf(parent)}.${field.dataset.field}` : String(field.dataset.field);
}

/**
 * A refusal with no path still quotes the value at fault, such as an unknown spell or a missing power.
 * @param {HTMLElement[]} fields @param {string | undefined} name @param {string[]} values
 */
function holdingValue(fields, name, values) {
  const typedIn = (/** @type {HTMLElement} */ field) =>
    /** @type {Control | null} */ (field.querySelector(CONTROLS))?.value ?? "";
  const leaves = fields.filter((field) => !field.querySelector("[data-field]"));
  const candidates = name
    ? leaves.filter(({ dataset }) => dataset.field === name)
    : leaves.filter((field) => !/^(id|name)$/.test(String(field.dataset.field)) && /\D/.test(typedIn(field)));
  return candidates.find((field) => values.includes(typedIn(field))) ?? (name ? candidates[0] : undefined);
}

/** A refusal without its JSON path, and with fields called what the form calls them. @param {string} detail */
function plainly(detail) {
  const [, length, relation, bound] = detail.match(/^Expected `\w+`( of length)? (>=|<=) (-?\d+)/) ?? [];
  if (length && relation === ">=") return t("Give at least {count}.", { count: bound });
  if (length) return t("Give at most {count}.", { count: bound });
  if (relation === ">=") return t("It must be {least} or more.", { least: bound });
  if (relation) return t("It must be {most} or less.", { most: bound });
  if (/^Object missing required field|`null`/.test(detail)) return t("This is needed.");
  if (/Expected `|^Invalid /.test(detail)) return t("This cannot be used here.");
  return detail.replace(PLACE, "").replace(FIELD_NAME, (_, name) => `“${labelOf(name)}”`);
}

/** @param {string} name */
function labelOf(name) {
  const field = [...document.querySelectorAll(`[data-field="${name}"]`)].at(-1);
  return (field && captionOf(field)) ?? label(name);
}

/** @param {Element} field */
function captionOf(field) {
  return field.querySelector(":scope > span, :scope > summary")?.firstChild?.textContent;
}

/** Marks the field and brings it into sight, until it is changed. @param {Fault} fault */
export function mark({ field, text }) {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  const control = /** @type {Control | null} */ (
    field.matches(CONTROLS) ? field : field.querySelector(CONTROLS)
  );
  field.dataset.fault = text;
  control?.setAttribute("aria-invalid", "true");
  control?.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
  field.addEventListener("input", () => unmark(field), { once: true });
}

/** @param {HTMLElement} within */
export function unmark(within) {
  for (const element of [within, ...within.querySelectorAll("[data-fault], [aria-invalid]")]) {
    element.removeAttribute("data-fault");
    element.removeAttribute("aria-invalid");
  }
}

/** The message for the foot of the form. @param {Fault} fault */
export function summary({ field, text }) {
  const caption = captionOf(field);
  return caption ? t("{field}: {fault}", { field: caption, fault: text }) : text;
}
