// The instrument's colours. Night dims everything but the warnings.

const WARNINGS = { amber: "#ffb000", red: "#ff4040", black: "#000" };

export const DAY = {
  ...WARNINGS,
  white: "#fff",
  faint: "#c3cdd8",
  yellow: "#ffe11a",
  cyan: "#5fd4ff",
  magenta: "#ff7df3",
  glass: "#05090fa6",
  plate: "#080d14e6",
  // Each is the colour at the horizon, and then far from it.
  sky: ["#4aa8f5", "#0a4cb8"],
  ground: ["#96622f", "#4a2a0e"],
  sea: ["#0d5560", "#04222b"],
  light: 1,
};

export const NIGHT = {
  ...DAY,
  white: "#b9b2a4",
  faint: "#9a958a",
  yellow: "#b9a41e",
  cyan: "#56a0b4",
  magenta: "#c070b8",
  sky: ["#1d4a75", "#071f4a"],
  ground: ["#432b14", "#1d1005"],
  sea: ["#05252a", "#010d11"],
  light: 0.55,
};
