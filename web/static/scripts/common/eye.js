// The camera's view, fetched a frame at a time: a second stream would hold a connection and a thread per device.
import { h } from "./dom.js";
import { t } from "./language.js";

/** `resized` is called when the view comes, goes or takes another shape. */
export function cameraView(everyMs, wanted = () => true, resized = () => {}) {
  const image = h("img", { alt: t("The camera's view"), hidden: true });
  let shape = 0;
  async function refresh() {
    if (!image.isConnected) return URL.revokeObjectURL(image.src);
    const response = !document.hidden && wanted() && (await fetch("/api/camera/picture").catch(() => null));
    const picture = response?.status === 200 && (await response.blob().catch(() => null));
    if (picture) {
      const old = image.src;
      image.src = URL.createObjectURL(picture);
      await image.decode().catch(() => {});
      URL.revokeObjectURL(old);
    }
    image.hidden = !picture;
    const shapeBefore = shape;
    shape = picture ? image.naturalWidth / image.naturalHeight : 0;
    if (shape !== shapeBefore) resized();
    setTimeout(refresh, everyMs);
  }
  setTimeout(refresh);
  return image;
}
