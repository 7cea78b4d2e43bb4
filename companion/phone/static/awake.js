// Keeps the screen on. The Wake Lock API needs HTTPS, but a browser does the same for a playing video.
// Chrome wants the video large, Firefox wants a sound track, and Safari wants it unmuted and not looping.
import { store, view } from "./store.js";
import { h, t, toggle } from "./parts.js";

const REWIND_SECONDS = 10; // half of awake.mp4, which is black and silent
const SAFARI = navigator.vendor.startsWith("Apple"); // as is every browser on an iPhone

const chosen = () => view || store.get("awake") === "on";

const video = /** @type {HTMLVideoElement} */ (h("video", {
  src: "/awake.mp4", preload: "none", playsinline: true, disableremoteplayback: true, "aria-hidden": "true",
  ontimeupdate: () => video.currentTime > REWIND_SECONDS && (video.currentTime = 0),
}));
video.muted = !SAFARI; // where it may be, since even silence would interrupt the player's music
Object.assign(video.style, { position: "fixed", top: 0, left: 0, width: "100%", height: "100%", zIndex: -1, opacity: 0.01, pointerEvents: "none" });

function follow() {
  if (!chosen() || document.hidden) {
    video.pause();
    video.remove();
  } else if (video.paused) {
    if (navigator.audioSession) navigator.audioSession.type = "ambient"; // mixes with music
    document.body.append(video);
    video.play().catch(() => null); // Safari waits for the next tap
  }
}
addEventListener("click", follow);
document.addEventListener("visibilitychange", follow);
follow();

/** The switch. @param {() => void} changed */
export const choice = (changed) => [
  toggle(t("page.awake.keep"), !!chosen(), () => {
    store.set("awake", chosen() ? "off" : "on");
    changed();
  }),
  h("small", {}, t("page.awake.hint")),
];
