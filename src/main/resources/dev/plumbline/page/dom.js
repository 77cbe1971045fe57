// Changes the document as little as it can, so that a selection survives. Words go in as text, never as markup.

export const byId = (id) => document.getElementById(id);

/** A new element with those properties. Its children are elements or plain words. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function setText(element, words) {
  const node = element.firstChild;
  if (!node || !words) {
    if (element.textContent !== words) element.textContent = words;
  } else if (node.data !== words) {
    let same = 0;
    while (node.data[same] === words[same]) same++;
    node.replaceData(same, node.length - same, words.slice(same));
  }
}

/** Makes the parent's children match rows of [tag, words, class], keeping those that it can. */
export function setRows(parent, rows) {
  rows.forEach(([tag, words, className = ""], i) => {
    if (parent.children[i]?.localName !== tag) parent.insertBefore(document.createElement(tag), parent.children[i] ?? null);
    if (parent.children[i].className !== className) parent.children[i].className = className;
    setText(parent.children[i], words);
  });
  while (parent.children.length > rows.length) parent.lastElementChild.remove();
}

const shown = new WeakMap();

/** The value for a section to show: the new one, or while the user has text selected there, the one that it had. */
export function unlessSelected(section, value) {
  const selection = getSelection();
  const held = shown.has(section) && !selection.isCollapsed && selection.getRangeAt(0).intersectsNode(section);
  section.classList.toggle("held", held);
  if (!held) shown.set(section, value);
  return shown.get(section);
}
