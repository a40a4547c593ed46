// What passes between the page and its worker. See page.h.

export interface Message {
    kind: string;
    numbers?: number[];
    text?: string;
    bytes?: Uint8Array<ArrayBuffer>;
}

/** The first that a worker gets. */
export interface Start {
    wasm: WebAssembly.Module;
    /** The command line. */
    words: string[];
    environment: Record<string, string>;
    files: [string, Uint8Array][];
    /** The file to send back when the program ends. */
    result?: string;
}

export type Handler = (message: Required<Omit<Message, "kind">> & { isEmpty: boolean }) => void;
export type Handlers = Record<string, Handler>;
export type Send = (kind: string, numbers?: (number | boolean)[], text?: string, bytes?: Message["bytes"]) => void;
