// A screen reader: it reads and works other programs through AT-SPI, as Orca does.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { until } from "../rig.js";

const dbus = createRequire(import.meta.url)("@homebridge/dbus-native");

/** @typedef {[string, string]} Address a program's name on the bus, and a path in it */

/**
 * @typedef {object} Thing
 * @property {Address} address
 * @property {string} role
 * @property {string} name
 * @property {string} text
 */

const ROOT = /** @type {Address} */ (["org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"]);
/** Those that we ask for, by their numbers in AtspiRole. @type {Record<number, string>} */
const ROLES = {
    7: "check box",
    27: "image",
    33: "menu",
    43: "button",
    51: "slider",
    62: "switch",
    63: "tool bar",
    78: "application",
    79: "field",
    88: "link",
    95: "page",
};
const HAS_FOCUS = 1 << 12;

/** @param {string} busAddress */
function connect(busAddress) {
    const bus = dbus.sessionBus({ busAddress });
    bus.connection.on("error", () => {}); // the bus goes with its desk
    /** @type {(address: Address, method: string, signature?: string, ...body: unknown[]) => Promise<any>} */
    const call = ([destination, path], method, signature, ...body) =>
        new Promise((resolve, reject) => {
            const [, face, member] = /(.*)\.(.*)/.exec(method) ?? [];
            setTimeout(reject, 10000, new Error(`no answer to ${method}`)).unref();
            bus.invoke(
                { destination, path, interface: face, member, ...(signature && { signature, body }) },
                (/** @type {unknown} */ error, /** @type {unknown} */ result) =>
                    error ? reject(new Error(`${method}: ${JSON.stringify(error)}`)) : resolve(result),
            );
        });
    return call;
}

export class Reader {
    /** @param {ReturnType<typeof connect>} call */
    constructor(call) {
        this.call = call;
    }

    /** Programs that start after this will describe themselves. @param {string} sessionBus */
    static async open(sessionBus) {
        const session = connect(sessionBus);
        const launcher = /** @type {Address} */ (["org.a11y.Bus", "/org/a11y/bus"]);
        for (const flag of ["IsEnabled", "ScreenReaderEnabled"])
            await session(launcher, "org.freedesktop.DBus.Properties.Set", "ssv", "org.a11y.Status", flag, ["b", true]);
        const reader = new Reader(connect(await session(launcher, "org.a11y.Bus.GetAddress")));
        await reader.ask(ROOT, "Accessible.GetChildren");
        await reader.ask([ROOT[0], "/org/a11y/atspi/registry"], "Registry.RegisterEvent", "sass", "object:", [], "");
        return reader;
    }

    /** @type {ReturnType<typeof connect>} */
    ask(address, method, ...rest) {
        return this.call(address, `org.a11y.atspi.${method}`, ...rest);
    }

    /** @type {(address: Address, face: string, name: string) => Promise<any>} */
    async property(address, face, name) {
        return (
            await this.call(address, "org.freedesktop.DBus.Properties.Get", "ss", `org.a11y.atspi.${face}`, name)
        )[1][0];
    }

    /** GTK leaves a web view out of GetChildren. @type {(address: Address) => Promise<Address[]>} */
    async childrenOf(address) {
        const length = await this.property(address, "Accessible", "ChildCount");
        return Promise.all(Array.from({ length }, (_, i) => this.ask(address, "Accessible.GetChildAtIndex", "i", i)));
    }

    /**
     * All that is in web pages, in reading order.
     * @type {(address?: Address, isInPage?: boolean) => Promise<Thing[]>}
     */
    async things(address = ROOT, isInPage = false) {
        const [role, name, children, text] = await Promise.all([
            this.ask(address, "Accessible.GetRole").then(
                (number) => ROLES[number] ?? "",
                () => "",
            ),
            isInPage ? this.property(address, "Accessible", "Name").catch(() => "") : "",
            this.childrenOf(address).catch(() => []),
            isInPage ? this.ask(address, "Text.GetText", "ii", 0, -1).catch(() => "") : "",
        ]);
        if (!isInPage && /tool bar|menu/.test(role)) return [];
        const inside = await Promise.all(
            children.map((/** @type {Address} */ child) => this.things(child, isInPage || role === "page")),
        );
        return [...(isInPage ? [{ address, role, name, text }] : []), ...inside.flat()];
    }

    /** Waits for one of this name. @type {(name: string | RegExp, role?: RegExp) => Promise<Thing>} */
    async find(name, role = /button/) {
        /** @param {Thing} thing */
        const isIt = (thing) =>
            role.test(thing.role) && (name instanceof RegExp ? name.test(thing.name) : thing.name === name);
        return until(async () => (await this.things()).find(isIt)).catch(async () =>
            assert.fail(`no ${role} called ${name} in: ${await this.read()}`),
        );
    }

    async read() {
        return (await this.things()).map(({ name, text }) => (text.trim() ? text : name)).join("\n");
    }

    /** Waits until it can read this, and gives what matched. @param {RegExp} pattern */
    async hears(pattern) {
        return until(async () => pattern.exec(await this.read())).catch(async () =>
            assert.fail(`no ${pattern} in: ${await this.read()}`),
        );
    }

    /** @param {Parameters<Reader["find"]>} words */
    async press(...words) {
        const { address } = await this.find(...words);
        await until(() => this.property(address, "Action", "NActions")); // Firefox learns these when first asked
        await this.ask(address, "Action.DoAction", "i", 0);
    }

    /** @param {Parameters<Reader["find"]>} words */
    async focus(...words) {
        const { address } = await this.find(...words);
        await this.ask(address, "Component.GrabFocus");
        await until(async () => (await this.ask(address, "Accessible.GetState"))[0] & HAS_FOCUS);
    }

    /** How a slider's value is spoken. @param {string} name */
    async valueOf(name) {
        const { address } = await this.find(name, /slider/);
        return until(async () => Object.fromEntries(await this.ask(address, "Accessible.GetAttributes")).valuetext);
    }

    /** On the screen. @param {Parameters<Reader["find"]>} words */
    async boxOf(...words) {
        return until(async () => {
            const { address } = await this.find(...words);
            const [x, y, width, height] = await this.ask(address, "Component.GetExtents", "u", 0).catch(() => []);
            return width > 0 ? { x, y, width, height } : null;
        });
    }
}
