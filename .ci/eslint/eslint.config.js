// Checks the scripts of the instrument page and of its tests. Run it from the repository's root, as .ci/run does.
import js from "@eslint/js";
import globals from "globals";

const OLDER_THAN_THIS_CHECK = ["page/{camera,charts,cockpit,link,main,panels,rotation,scene,vehicles}.js", "report/report.js"];

export default [
  { ignores: OLDER_THAN_THIS_CHECK.map((name) => `src/main/resources/dev/plumbline/${name}`) },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // What the daemon sends includes users' file names, so nothing may go in as markup.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];
