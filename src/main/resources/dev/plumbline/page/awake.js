// Keeps the screen on, where the browser allows it.

/** `tell` is given words that say whether the screen will stay on. */
export function keepAwake(tell) {
  if (!navigator.wakeLock) {
    const why = isSecureContext ? "This browser cannot keep the screen on" : "A page on plain HTTP may not keep the screen on";
    tell(`${why}. Turn off the device's auto-lock.`);
    return;
  }
  let lock = null;
  const ask = async () => {
    if (document.hidden || lock) return;
    const refused = () => {
      lock = null;
      tell("The browser is not keeping the screen on. Tap the page to ask again.");
    };
    try {
      lock = navigator.wakeLock.request("screen");
      (await lock).onrelease = refused;
      tell("The screen stays on while this page is in view.");
    } catch {
      refused();
    }
  };
  // The lock is lost whenever the page is hidden, and some browsers grant it only after a tap.
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask);
  ask();
}
