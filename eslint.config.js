import js from "@eslint/js";
import globals from "globals";

const makesMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
    js.configs.recommended,
    {
        languageOptions: { ecmaVersion: 2022, globals: globals.browser },
        rules: {
            eqeqeq: "error",
            "no-eval": "error",
            "no-implied-eval": "error",
            "no-new-func": "error",
            "no-shadow": "error",
            "prefer-const": "error",
        },
    },
    {
        files: ["bindings/web/*.js"],
        rules: {
            "no-restricted-properties": [
                "error",
                ...makesMarkup.map((property) => ({ property, message: "Text must stay text." })),
            ],
        },
    },
    { files: ["bindings/web/start.js"], languageOptions: { sourceType: "script" } },
    { files: ["tests/web/*.js"], languageOptions: { globals: globals.node } },
];
