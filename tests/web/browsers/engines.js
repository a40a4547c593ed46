// The three engines, each in a real window with a new profile, and with its own traffic turned off.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HEIGHT, WIDTH } from "./desk.js";

/** @import { Desk } from "./desk.js" */

const FIREFOX_PREFERENCES = {
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "termsofuse.bypassNotification": true,
    "browser.preonboarding.enabled": false,
    "browser.newtab.preload": false,
    "browser.aboutwelcome.enabled": false,
    "browser.shell.checkDefaultBrowser": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.download.panel.shown": true,
    "browser.download.alwaysOpenPanel": false,
    "permissions.default.persistent-storage": 2,
};

/** Debian keeps it beside the library. */
const miniBrowser = () =>
    process.env.MINIBROWSER ??
    readdirSync("/usr/lib")
        .map((folder) => `/usr/lib/${folder}/webkit2gtk-4.1/MiniBrowser`)
        .find(existsSync) ??
    "MiniBrowser";

/** Each gives the command that opens an address. @type {Record<string, (desk: Desk, address: string) => string[]>} */
export const ENGINES = {
    Chromium(desk, address) {
        const profile = mkdtempSync(join(desk.home, "profile-"));
        mkdirSync(join(profile, "Default"));
        const preferences = { download_bubble: { partial_view_enabled: false } };
        writeFileSync(join(profile, "Default/Preferences"), JSON.stringify(preferences));
        return [
            "chromium",
            ...(process.getuid?.() === 0 ? ["--no-sandbox", "--test-type"] : []),
            ..."--disable-gpu --disable-quic --no-first-run --disable-background-networking".split(" "),
            ..."--disable-component-update --disable-sync --password-store=basic".split(" "),
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2",
            "--force-renderer-accessibility",
            "--start-maximized",
            `--user-data-dir=${profile}`,
            address,
        ];
    },
    Firefox(desk, address) {
        const profile = mkdtempSync(join(desk.home, "profile-"));
        const lines = Object.entries(FIREFOX_PREFERENCES).map(
            (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`,
        );
        writeFileSync(join(profile, "user.js"), lines.join(""));
        return [
            "firefox-esr",
            "--no-remote",
            "--profile",
            profile,
            "--width",
            `${WIDTH}`,
            "--height",
            `${HEIGHT}`,
            address,
        ];
    },
    WebKit(desk, address) {
        desk.env.WEBKIT_DISABLE_COMPOSITING_MODE = "1"; // there is no GPU
        return [miniBrowser(), address];
    },
};
