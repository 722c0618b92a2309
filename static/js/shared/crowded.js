// Says so while the site refuses one of this page's sockets for being one too many.

/** @type {Set<string>} */
const refused = new Set();
/** @type {HTMLElement | null} */
let banner = null;

/** Takes every frame of that socket. @param {string} path @param {{ type: string, code?: string, detail?: string }} frame */
export function isRefusal(path, frame) {
  if (frame.code !== "too_many_sockets") {
    if (refused.delete(path) && !refused.size) {
      banner?.remove();
      banner = null;
    }
    return false;
  }
  refused.add(path);
  if (!banner) {
    banner = document.createElement("p");
    banner.className = "note error crowded";
    banner.setAttribute("role", "alert");
    banner.textContent = frame.detail ?? "";
    document.body.prepend(banner);
  }
  return true;
}
