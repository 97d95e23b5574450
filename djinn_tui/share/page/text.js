"use strict";
// Putting the table's words and dice on the page. They go in as text, never as markup.

// The cells of a three by three grid that hold each face's pips.
const PIPS = { 1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568" };
const RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const RIGHT_TO_LEFT_WORDS = `${RIGHT_TO_LEFT}+(?:[ \\u200c\\u200d]+${RIGHT_TO_LEFT}+)*`;

const part = (id) => document.getElementById(id);

let setApart = new RegExp(`(${RIGHT_TO_LEFT_WORDS})`);

// A known name is set apart whole, with any number or Latin word in it.
function learnNames(names) {
  const patterns = names
    .filter((name) => name.match(RIGHT_TO_LEFT))
    .sort((one, other) => other.length - one.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + `(?!${RIGHT_TO_LEFT}|\\d)`);
  setApart = new RegExp(`(${[...patterns, RIGHT_TO_LEFT_WORDS].join("|")})`);
}

// Arabic would pull the numbers and names beside it into its own direction, so it is isolated.
function inOrder(text) {
  return text.split(setApart).map((piece, at) => (at % 2 ? isolated(piece) : piece));
}

function isolated(text) {
  const made = document.createElement("bdi");
  made.textContent = text;
  return made;
}

function make(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children.flatMap((child) => (typeof child === "string" ? inOrder(child) : child)));
  return made;
}

// A name by itself runs in its own direction, so a long one is cut short at its true end.
function nameTag(classes, name) {
  const made = isolated(name);
  made.className = classes;
  return made;
}

// Something drawn, with the words that a screen reader says in its place.
function picture(drawn, words) {
  drawn.setAttribute("role", "img");
  drawn.setAttribute("aria-label", words);
  return drawn;
}

// Only what changed is replaced, so that a screen reader keeps its place.
function fill(id, children) {
  const parent = part(id);
  children.forEach((child, at) => {
    const old = parent.children[at];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.children.length > children.length) parent.lastChild.remove();
}

// The browsers of older televisions have no replaceChildren.
function refill(parent, ...children) {
  parent.textContent = "";
  parent.append(...children);
}

function say(id, text) {
  if (part(id).textContent !== text) refill(part(id), ...inOrder(text));
}

function plural(count, word) {
  if (count === 1) return `1 ${word}`;
  return word.endsWith("ch") ? `${count} ${word}es` : `${count} ${word}s`;
}

// The die that a span of text stands for, if it stands for one.
function dieIn([text, roles]) {
  const colour = roles.split(" ").find((role) => role === "white" || role === "red");
  return colour && { colour, face: text.charAt(1) }; // The face comes between two brackets.
}

const inWords = (text) => text.replace(/^( ?)[→⇄] /, "$1against ");

function span([text, roles]) {
  const thrown = dieIn([text, roles]);
  if (!thrown) return make("span", roles, inWords(text));
  return picture(make("span", thrown.colour, thrown.face), `${thrown.colour} ${thrown.face}`);
}

function die(face, colour) {
  const cells = [..."012345678"].map((at) => make("span", PIPS[face].includes(at) ? "pip" : ""));
  return picture(make("span", `die ${colour}`, ...cells), `${colour} ${face}`);
}
