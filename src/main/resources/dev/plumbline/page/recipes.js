// The apps that "Send to this device" offers. docs/displays.md has the same recipes, and more.

const FREEZES = "It freezes on the last horizon, as if nothing were wrong.";
const UNKNOWN = "What it does is not known; assume that it freezes on the last horizon.";

export const RECIPES = {
  ForeFlight: { format: "gdl90", steps: "Turn on the attitude view.", failure: "It is sent its failure marks; what it draws is not confirmed." },
  AvareX: { format: "gdl90", steps: "Nothing more is needed.", failure: FREEZES },
  Avare: { format: "gdl90", steps: 'Tick Listen under IO, WiFi. Turn on "AHRS Roll Reverse", or the bank is mirrored.', failure: FREEZES },
  "DroidEFB, Naviator, WingX, iFly, FlyQ": { format: "gdl90", steps: "Choose Stratux as the receiver.", failure: UNKNOWN },
  SkyDemon: { format: "gdl90", options: "ellipsoid", steps: "It shows position, and perhaps no horizon.", failure: UNKNOWN },
  "Garmin Pilot on iOS": { format: "xatt", steps: "Have it use a flight simulator's data.", failure: UNKNOWN },
  "Garmin Pilot on Android": { format: "xatt", options: "padded", steps: "Have it use a flight simulator's data.", failure: UNKNOWN },
  XCSoar: { format: "xcsoar", steps: "Add a device on UDP port 4353 with the Larus driver.", failure: "It freezes for 5 s, then may draw a level horizon." },
  "QGroundControl, Mission Planner": { format: "mavlink", steps: "Connect by UDP.", failure: "It freezes, and shows a text message." },
  OpenCPN: { format: "nmea", steps: "Add a UDP network connection on port 10110.", failure: UNKNOWN },
  "Signal K": { format: "signalk", steps: "Add a data connection of type Signal K, with source UDP and port 4123.", failure: "Values turn null, and an alarm is raised." },
};
