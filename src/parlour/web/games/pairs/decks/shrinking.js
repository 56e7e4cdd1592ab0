// Making a photo as small as the server keeps it, before it is sent.

// The longer side of a picture on the server.
const SIDE_PIXELS = 512;
// The server compresses the photo once more, so little may be lost here.
const QUALITY = 0.92;

/**
 * Return a small, upright JPEG. A file that this browser cannot decode comes
 * back as it is, since the server may read it, or else can say what is wrong.
 * @param {File} file @returns {Promise<Blob>}
 */
export async function shrunk(file) {
  try {
    // A browser too old to promise an upright photo refuses this option.
    const upright = /** @type {const} */ ({ imageOrientation: "from-image" });
    const photo = await createImageBitmap(file, upright);
    try {
      return (await smallJpeg(photo)) ?? file;
    } finally {
      // A decoded photo takes some 50 MB, too much to leave to the collector.
      photo.close();
    }
  } catch {
    return file;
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
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY));
}
