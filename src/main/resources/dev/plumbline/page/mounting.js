// Finds the mounting from two poses, and then checks on the ground that the horizon moves the right way.
import { act } from "./actions.js";
import { byId, setText } from "./dom.js";
import { showAnswer } from "./panels.js";
import { save } from "./setup.js";

const ENOUGH_DEGREES = 4;
const CHECKS = [
  { angle: "roll", ask: "From level, lower the right wing.", right: "Right wing down is right.", wrong: "It shows the LEFT wing down." },
  { angle: "pitch", ask: "Back to level, and raise the nose.", right: "Nose up is right. The ground check is done.", wrong: "It shows the nose DOWN." },
];

/** The check under way: its place in CHECKS, and the attitude that it began from. */
let check = null;

/** The attitude that was last shown. The next one may come only once the wing is down, if the link is slow. */
let shown = null;

const say = (words) => setText(byId("mounting-words"), words);

function offer(words, label, step) {
  say(words);
  setText(byId("find-mounting"), label);
  byId("find-mounting").onclick = step;
}

function begin() {
  check = null;
  offer("Hold the vehicle level and still.", "It is level", async () => {
    const answer = await act("mounting/level");
    if (answer.done) offer(answer.words, "Done", finish);
    else showAnswer(answer);
  });
}

async function finish() {
  const answer = await act("mounting/nose-up");
  if (!answer.done) showAnswer(answer);
  else if (await save({ mount: answer.words })) offer(`The mounting is ${answer.words}. Put it level again, press Level, and do the ground check.`, "Find the mounting", begin);
}

/** Takes the present attitude, or null. */
export function followGroundCheck(state) {
  shown = state?.q ? state : null;
  if (!check || !shown) return;
  check.from ??= state;
  const { angle, right, wrong } = CHECKS[check.place];
  const change = state[angle] - check.from[angle];
  const other = angle === "roll" ? "pitch" : "roll";
  if (check.place === 0 && Math.abs(state[other] - check.from[other]) > 2 * ENOUGH_DEGREES) {
    say("It shows the nose moving, and not a wing. If you lowered the wing, find the mounting again.");
    check = null;
  } else if (Math.abs(change) > ENOUGH_DEGREES) {
    const next = change > 0 ? CHECKS[check.place + 1] : undefined;
    say(change > 0 ? `${right} ${next?.ask ?? ""}` : `${wrong} If that is not so, find the mounting again.`);
    check = next ? { ...check, place: check.place + 1 } : null;
  }
}

export function startMounting() {
  offer("", "Find the mounting", begin);
  byId("ground-check").onclick = () => {
    offer(CHECKS[0].ask, "Find the mounting", begin);
    check = { place: 0, from: shown };
  };
}
