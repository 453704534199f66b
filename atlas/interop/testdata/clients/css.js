import { checkSize } from "./shot.js";

/**
 * @param {string} folder
 * @param {import("./shot.js").Script} script
 */
export async function draw(folder, { shots }) {
  await new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href: `${folder}game.css`, onload, onerror }));
  });
  const pages = new Set();
  for (const shot of shots) {
    const item = document.body.appendChild(document.createElement("span"));
    item.className = `game-${shot.kind === "animation" ? "-" : ""}${shot.name.replaceAll(" ", "_")}`;
    for (const animation of item.getAnimations()) {
      animation.pause();
      animation.currentTime = shot.time;
    }
    checkSize(shot, item.getBoundingClientRect());
    const style = getComputedStyle(item);
    const [dx, dy] = shot.kind === "pivot" ? style.transformOrigin.split(" ").map(parseFloat) : [0, 0];
    Object.assign(item.style, { position: "absolute", left: `${shot.x - dx}px`, top: `${shot.y - dy}px` });
    pages.add(style.backgroundImage.slice('url("'.length, -'")'.length));
  }
  await Promise.all([...pages].map((src) => Object.assign(new Image(), { src }).decode()));
}
