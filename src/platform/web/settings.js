// The page has no settings file. Its settings are the defaults, but for these, which it gives as a command line would.

/** In place of the keys that a browser has its own use for. */
const KEYS = {
    tool_bumper: "Shift+B",
    tool_zone: "Shift+N",
    tool_source: "Shift+F",
    tool_drain: "Shift+D",
    tool_piston: "Shift+I",
    cool: "Shift+K",
    heat: "Shift+H",
    slow_motion: "[",
    fast_forward: "]",
    screenshot: "Shift+C",
    video: "Shift+V",
    save: "Shift+S",
    load: "Shift+O",
    data: "Shift+E",
    measurements: "Shift+M",
    next_mode: "`",
    share: "Shift+X",
    help: "H",
    hint: "?",
    controls: "Tab",
    panels: "Shift+T",
    hud: "Shift+W",
    // And in place of those that the above have taken.
    tool_string: "Shift+J",
    tool_spinner: "Shift+Q",
    tool_flipper: "Shift+Y",
    tool_burst: "Shift+Z",
    make_lesson: "none",
};

export const SETTING_WORDS = [
    "--set=window.max_height=16384", // a phone may have more rows than a large monitor
    ...Object.entries(KEYS).map(([action, key]) => `--set=keys.${action}=${key}`),
];
