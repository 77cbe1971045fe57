// One stream for all of a browser's tabs. A browser opens at most six connections to a host, so six tabs with a stream
// each would leave none for anything else.
import { Feed } from "./feed.js";

const tabs = new Set();

const feed = new Feed((news) => {
  // Tabs share only the wall clock, so that is what times the last hop.
  const toldAt = Date.now();
  tabs.forEach((tab) => tab.postMessage({ ...news, toldAt }));
});

self.onconnect = ({ ports: [tab] }) => {
  tab.onmessage = ({ data: listening }) => {
    if (listening) tabs.add(tab);
    else tabs.delete(tab);
    feed.want(tabs.size > 0);
  };
};
