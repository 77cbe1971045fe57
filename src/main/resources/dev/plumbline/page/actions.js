// Sends the page's requests to the daemon, with the token that it needs for them.
import { recall, remember } from "./settings.js";

const givenToken = () => new URLSearchParams(location.hash.slice(1)).get("token");

// An installed page starts at the bare address, so it needs the token from an earlier visit.
const keepToken = () => givenToken() && remember("token", givenToken());
keepToken();
addEventListener("hashchange", keepToken);

const token = () => givenToken() ?? recall("token");

/** Asks the daemon for something, and resolves to whether it agreed, and its answer. */
export async function act(name, method = "POST", body = undefined) {
  try {
    const response = await fetch(`api/${name}`, {
      method,
      headers: token() ? { Authorization: `Bearer ${token()}` } : {},
      body: JSON.stringify(body),
    });
    return { done: response.ok, words: (await response.text()).trim() };
  } catch {
    return { done: false, words: "The daemon did not answer." };
  }
}

/** For a link, which cannot carry a header. */
export const address = (name) => `api/${name}${token() ? `?token=${encodeURIComponent(token())}` : ""}`;
