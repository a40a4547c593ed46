// What a phone needs to put the page on its home screen. The page is one file, so these are made as it opens.
import { make } from "./dialog.js";
import { part } from "./toy.js";

const GROUND = "#0f1224"; // the icon's own; a phone rounds the corners by itself

/** @param {string} address of the page */
export async function offerHomeScreen(address) {
    const drawing = make("img", { src: /** @type {HTMLLinkElement} */ (part("icon")).href });
    await drawing.decode();
    const icons = [192, 512].map((side) => {
        const canvas = make("canvas", { width: side, height: side });
        const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        context.fillStyle = GROUND;
        context.fillRect(0, 0, side, side);
        context.drawImage(drawing, 0, 0, side, side);
        return { src: canvas.toDataURL(), sizes: `${side}x${side}`, type: "image/png" };
    });
    const manifest = {
        name: "bounce",
        start_url: address,
        scope: address,
        display: "standalone",
        background_color: GROUND,
        icons,
    };
    const href = `data:application/manifest+json,${encodeURIComponent(JSON.stringify(manifest))}`;
    document.head.append(
        make("link", { rel: "apple-touch-icon", href: icons[0].src }),
        make("link", { rel: "manifest", href }),
    );
}
