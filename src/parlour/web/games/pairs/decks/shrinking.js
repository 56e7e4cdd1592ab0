// Making a photo as small as the server keeps it, before it is sent.
import { HAS_SERVER } from "../../../net/host.js";
import { t } from "../../../ui/words.js";

// The longer side and the largest file of a picture that is kept.
const SIDE_PIXELS = 512;
const MAX_CARD_BYTES = 115_000;
// A server compresses the photo once more, so little may be lost here. With no
// server the photo is kept as it is sent, at the first quality that fits.
const QUALITIES = HAS_SERVER ? [0.92] : [0.82, 0.6, 0.4, 0.2];

/**
 * Return a small, upright JPEG. A file that this browser cannot decode comes
 * back as it is if there is a server, which may read it or say what is wrong.
 * @param {File} file @returns {Promise<Blob>}
 */
export async function shrunk(file) {
  const jpeg = await redrawn(file);
  if (jpeg || HAS_SERVER) return jpeg ?? file;
  throw new Error(
    t(
      "This browser cannot read the picture. It may be damaged, or of an unusual kind. Save it as a JPEG, and try again.",
    ),
  );
}

/** @param {File} file @returns {Promise<Blob | null>} */
async function redrawn(file) {
  try {
    // A browser too old to promise an upright photo refuses this option.
    const upright = /** @type {const} */ ({ imageOrientation: "from-image" });
    const photo = await createImageBitmap(file, upright);
    try {
      return await smallJpeg(photo);
    } finally {
      // A decoded photo takes some 50 MB, too much to leave to the collector.
      photo.close();
    }
  } catch {
    return null;
  }
}

/** @param {ImageBitmap} photo @returns {Promise<Blob | null>} */
async function smallJpeg(photo) {
  const scale = Math.min(1, SIDE_PIXELS / Math.max(photo.width, photo.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(photo.width * scale));
  canvas.height = Math.max(1, Math.round(photo.height * scale));
  const pen = canvas.getContext("2d");
  if (!pen) return null;
  // A JPEG would show the transparent parts as black.
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 0, 0, canvas.width, canvas.height);
  /** @type {Blob | null} */
  let jpeg = null;
  for (const quality of QUALITIES) {
    jpeg = await new Promise((done) =>
      canvas.toBlob(done, "image/jpeg", quality),
    );
    if (!jpeg || jpeg.size <= MAX_CARD_BYTES) break;
  }
  return jpeg;
}
