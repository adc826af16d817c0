// A portrait for a token: choosing one in a form, and making it small before it is sent.

import { uploadPicture, usePicture } from "../board/pictures.js";
import { useDroppedFiles } from "../imports/dropping.js";
import { button } from "../ui/button.js";
import { FileButton } from "../ui/sharing.js";
import { html, useEffect, useMemo } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Session } from "../types.js" */

const SIDE_PX = 256;

/** The square at the top of the picture, where a standing figure has its face. @param {Blob} file */
export async function shrunk(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(t("That picture cannot be read. Save it as PNG, JPEG or WebP."));
  });
  const side = Math.min(image.width, image.height);
  const canvas = new OffscreenCanvas(SIDE_PX, SIDE_PX);
  canvas.getContext("2d")?.drawImage(image, (image.width - side) / 2, 0, side, side, 0, 0, SIDE_PX, SIDE_PX);
  return canvas.convertToBlob({ type: "image/webp" });
}

/** @param {Session} session @param {Blob} file */
export async function uploadPortrait(session, file) {
  return uploadPicture(session, await shrunk(file));
}

/**
 * `portrait` is a picture of the table, and `portraitFile` one that is not uploaded yet.
 * @param {{value: {portrait?: string | null, portraitFile?: Blob}, onChange: (value: object) => void}} props
 */
export function PortraitField({ value, onChange }) {
  const { portrait, portraitFile } = value;
  const stored = usePicture(portrait);
  const chosen = useMemo(() => portraitFile && URL.createObjectURL(portraitFile), [portraitFile]);
  useEffect(() => () => chosen && URL.revokeObjectURL(chosen), [chosen]);
  const choose = async (/** @type {File} */ file) => onChange({ ...value, portraitFile: await shrunk(file) });
  useDroppedFiles(([file]) => choose(file), true);
  const clear = () => onChange({ ...value, portrait: undefined, portraitFile: undefined });
  const url = chosen ?? stored;
  return html`<div class="row">
    ${url && html`<img class="portrait" src=${url} alt="" />`}
    <${FileButton} accept="image/*" onFile=${choose}>${t("Portrait…")}<//>
    ${(portrait || portraitFile) && button(t("No portrait"), clear, "quiet small")}
  </div>`;
}
