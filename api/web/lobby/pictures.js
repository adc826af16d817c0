// The table's maps and portraits, for the GM to delete.

import { usePicture } from "../board/pictures.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Session } from "../types.js" */
/** @typedef {{id: string, size_bytes: number}} Picture */

// Each is fetched whole, and a map can be large.
const PAGE = 12;
const KIB = 1024;

/** @param {number} bytes */
function sizeOf(bytes) {
  return bytes < KIB * KIB ? `${Math.ceil(bytes / KIB)} KiB` : `${(bytes / KIB / KIB).toFixed(1)} MiB`;
}

/** @param {{session: Session}} props */
export function Pictures({ session: { table } }) {
  const path = `${table.path}/pictures`;
  const list = useLoad(() => table.transport.json("GET", path), [path]);
  const [count, setCount] = useState(PAGE);
  if (!list.value) return html`<${Pending} of=${list} />`;
  /** @type {Picture[]} */
  const pictures = list.value.pictures.toReversed();
  const size = sizeOf(pictures.reduce((sum, each) => sum + each.size_bytes, 0));
  /** @param {Picture} picture */
  function remove({ id }) {
    const warning = t(
      "Fights that use this picture go on without it. Exports that you have saved keep it, and importing one brings it back.",
    );
    const send = () => table.transport.json("DELETE", `${path}/${id}`, { query: { force: true } });
    return confirmFirst(t("Delete the picture"), warning, () => send().then(list.reload));
  }
  return html`<p class="muted">${t("Maps and portraits: {count}, of {size} in all. The newest come first.", { count: pictures.length, size })}</p>
    <ul class="list">
      ${pictures.slice(0, count).map(
        (each) => html`<li key=${each.id} data-picture=${each.id}>
        <${Thumbnail} id=${each.id} />
        <span class="grow muted">${sizeOf(each.size_bytes)}</span>
        ${button(t("Remove"), () => remove(each), "small quiet")}
      </li>`,
      )}
    </ul>
    ${count < pictures.length && button(t("Earlier"), () => setCount(count + PAGE), "small")}`;
}

/** @param {{id: string}} props */
function Thumbnail({ id }) {
  return html`<img class="thumbnail" src=${usePicture(id)} alt="" />`;
}
