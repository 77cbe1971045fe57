// Sends the buttons' requests to the daemon.
import { recall, remember } from "./settings.js";

const givenToken = () => new URLSearchParams(location.hash.slice(1)).get("token");

// An installed page starts at the bare address, so it needs the token from an earlier visit.
if (givenToken()) remember("token", givenToken());

/** Asks the daemon to do something, and resolves to whether it did, and its answer in words. */
export async function act(name) {
  const token = givenToken() ?? recall("token");
  try {
    const response = await fetch(`api/${name}`, {
      method: "POST",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
    });
    return { done: response.ok, words: (await response.text()).trim() };
  } catch {
    return { done: false, words: "The daemon did not answer." };
  }
}
