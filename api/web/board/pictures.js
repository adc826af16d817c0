// The table's pictures as URLs that an image can show. Each is fetched once, with the seat's token.

import { useLoad } from "../ui/loading.js";

/** @import { Session } from "../types.js" */

/** A picture's id is a digest of its bytes, so it never changes. @type {Map<string, Promise<string>>} */
const urls = new Map();
/** @type {Session | undefined} */
let source;

/** @param {Session} session */
export function takePicturesFrom(session) {
  source = session;
}

/** @param {string} id */
function urlOf(id) {
  if (source && !urls.has(id)) {
    const blob = source.ransen.transport.blob(`${source.table.path}/pictures/${encodeURIComponent(id)}`);
    urls.set(id, blob.then(URL.createObjectURL));
    blob.catch(() => urls.delete(id));
  }
  return urls.get(id);
}

/** Undefined while it loads, and if the table lacks it. @param {string | null | undefined} id */
export function usePicture(id) {
  const { value, fresh } = useLoad(() => (id ? urlOf(id) : undefined), [id]);
  return fresh ? value : undefined;
}

/** @param {Session} session @param {Blob} file @returns {Promise<string>} The picture's id. */
export async function uploadPicture({ ransen, table }, file) {
  return (await ransen.transport.json("POST", `${table.path}/pictures`, { file })).id;
}
