// Mends each word of a query that the book does not have, with MiniSearch's fuzzy matching.
"use strict";

const SHORTEST = 4; // letters in a word worth mending
const LONG = 6; // letters in a word that may have two slips
const RUN_TOGETHER = /\b(?:de|von) \p{Lu}\p{L}+|\p{L}+(?:-\p{L}+)+/gu; // as in "definetti" and "jamesstein"
const CHUNK = /(?:de |von )?\S+/g; // what lies between spaces, but a surname is kept whole
const lettersOf = (text) => text.toLowerCase().normalize("NFD").replace(/['’]s$|[^\p{L}]/gu, "");
let vocabulary; // made when it is first needed

function gatherVocabulary() {
  // Patterns of Unicode letters are slow, so each distinct chunk of text meets them only once.
  const counts = new Map();
  for (const { heading, text } of SECTIONS) {
    for (const chunk of `${heading}. ${text}`.match(CHUNK)) counts.set(chunk, (counts.get(chunk) ?? 0) + 1);
  }
  const words = new Map(); // by their letters
  const note = (word, count) => {
    const id = lettersOf(word);
    if (!words.has(id)) words.set(id, { id, word, uses: 0 });
    words.get(id).uses += count;
    if (word === id) words.get(id).word = word; // a capital is kept only for a name
  };
  for (const [chunk, count] of counts) {
    for (const pattern of [/\p{L}{3,}/gu, RUN_TOGETHER]) chunk.match(pattern)?.forEach((word) => note(word, count));
  }
  for (const name of [...Object.keys(OTHER_NAMES), ...glossaryNames.map(([name]) => name)]) note(name, 1);
  const finder = new MiniSearch({ fields: ["id"] });
  finder.addAll([...words.values()]);
  return { words, finder };
}

// MiniSearch counts two letters swapped as two slips, but it is the commonest single one.
function nearest(word) {
  const { words, finder } = (vocabulary ??= gatherVocabulary());
  const typed = lettersOf(word);
  const sorted = (letters) => [...letters].sort().join("");
  const within = (fuzzy) => finder.search(typed, { fuzzy }).map(({ id }) => words.get(id));
  const far = within(2);
  const near = [...within(1), ...far.filter(({ id }) => sorted(id) === sorted(typed))];
  const likeliest = (found) => found.toSorted((a, b) => b.uses - a.uses)[0];
  return (words.get(typed) ?? likeliest(near) ?? (typed.length >= LONG ? likeliest(far) : null))?.word;
}

function respelt(query) {
  const isKnown = (word) => !stem(word) || termsByName.has(nameKey([word])) || index.search(word, { prefix: isWord }).length > 0;
  return query.replace(WORD, (word) => (word.length < SHORTEST || /\d/.test(word) || isKnown(word) ? word : (nearest(word) ?? word)));
}
