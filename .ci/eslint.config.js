const { configs } = require("@eslint/js");
const globals = require("globals");

const PAGES = ["src/**/*.js"];

module.exports = [
  configs.recommended,
  { files: PAGES, languageOptions: { globals: globals.browser } },
  { ignores: PAGES, languageOptions: { globals: globals.node } },
];
