import js from "@eslint/js";

const MARKUP = "innerHTML outerHTML insertAdjacentHTML setHTMLUnsafe createContextualFragment srcdoc".split(" ");

export default [
    js.configs.recommended,
    {
        rules: {
            "no-undef": "off", // tsc knows each file's globals
            eqeqeq: "error",
            "prefer-const": "error",
            "no-eval": "error",
            "no-new-func": "error",
            "max-len": ["error", 120],
            "no-restricted-properties": [
                "error",
                ...MARKUP.map((property) => ({ property, message: "Text stays text." })),
            ],
        },
    },
];
