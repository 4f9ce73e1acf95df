// The search page. SECTIONS comes from tools/site/search.py.

import MiniSearch from "minisearch";
import { stemmer } from "stemmer";

import { element } from "./dom.js";

const MOST_RESULTS = 15;
const SNIPPET_LENGTH = 200;
const FORMULA = /(\\\(.*?\\\))/;
const WORD = /(?:\d+|\b[A-Za-z])\.\d+|[\p{L}\p{N}]+/gu;
const EMPTY_WORDS = new Set(
  `a about am an and are as at be between by can could did do does for from get gets getting have how i if in is it
   its me my need of on or should so that the there this to use used versus vs was we what whats when where which
   who why will with work works would you s t define definition explain explained meaning`.split(/\s+/),
);
const SYMBOLS = { α: "alpha", δ: "delta", λ: "lambda", σ: "sigma", φ: "phi", "∇": "nabla" };

// A symbol is read as its name, in TeX too. The rest of TeX is dropped.
const words = (text) => text
  .replace(/\\([a-zA-Z]+)/g, (_, name) => (Object.values(SYMBOLS).includes(name) ? ` ${name} ` : " "))
  .replace(/[αδλσφ∇]/g, (letter) => ` ${SYMBOLS[letter]} `)
  .replace(/\w+n['’]t\b|cannot/g, " not")
  .match(WORD) ?? [];

function stem(word) {
  const lower = word.toLowerCase();
  return EMPTY_WORDS.has(lower) ? null : stemmer(lower.replace(/is(e|ed|es|ing|ation)$/, "iz$1"));
}

const stems = (text) => words(text).map(stem).filter(Boolean);
const namesIn = (line) => line.split(": ")[0].split(/, /);

function find(query) {
  const index = new MiniSearch({
    fields: ["title", "terms", "names", "prose", "page"],
    tokenize: words,
    processTerm: stem,
  });
  index.addAll(SECTIONS.map(({ page, title, terms, glossary, prose }, id) => ({
    id, page, title, terms: terms.join(" "), names: glossary.flatMap(namesIn).join(" "),
    prose: [...glossary, ...prose].join(" "),
  })));
  const asked = stems(query).join(" ");
  const isAsked = (name) => stems(name).join(" ") === asked;
  const isWord = (term) => !/\d/.test(term);
  const found = index.search(query, {
    boost: { title: 3, names: 2, terms: 2, page: 0.3 },
    prefix: (term) => isWord(term) && term.length > 2,
    fuzzy: (term) => isWord(term) && term.length > 5 && 0.2,
    boostDocument(id) {
      const { url, title, terms, glossary } = SECTIONS[id];
      if (glossary.flatMap(namesIn).some(isAsked)) return 20;
      if (url.includes("#lecture_code")) return title === query.trim() ? 8 : 0.4;
      if ([title.split(":")[0], ...terms].some(isAsked)) return 5;
      return /#(exercise|takeaways)|instructors/.test(url) ? 0.5 : 1;
    },
  });
  const hasEveryWord = ({ queryTerms }) => queryTerms.length === new Set(stems(query)).size;
  return [...found.filter(hasEveryWord), ...found.filter((each) => !hasEveryWord(each))];
}

// The passage that holds the most of the matched words, from its first such sentence on.
function snippet({ glossary, prose }, matched) {
  const hits = (text) => new Set(stems(text).filter((word) => matched.includes(word))).size;
  const best = [...glossary, ...prose].reduce((a, b) => (hits(b) > hits(a) ? b : a));
  const sentences = best.split(/(?<=[.?] )(?=[A-Z])/);
  const rest = sentences.slice(Math.max(0, sentences.findIndex(hits)));
  return rest.reduce((text, next) => (text.length < SNIPPET_LENGTH ? text + next : text), "");
}

function marked(text, matched) {
  return text.split(FORMULA).flatMap((part, isFormula) =>
    isFormula % 2 ? element("span", { className: "math" }, part)
      : part.split(/(\p{L}+)/u).map((word) => (matched.includes(stem(word)) ? element("mark", {}, word) : word)));
}

function showResults() {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const input = document.querySelector(".bd-search-container input");
  input.value = query;
  if (!query.trim()) return input.focus();
  const results = find(query).slice(0, MOST_RESULTS).map(({ id, terms }) => {
    const { url, page, title } = SECTIONS[id];
    return element("li", {},
      element("a", { href: url }, title),
      element("small", {}, title === page ? "" : page),
      element("p", {}, ...marked(snippet(SECTIONS[id], terms), terms)));
  });
  document.querySelector("#search-results").append(
    results.length ? element("ol", {}, ...results) : element("p", {}, "Nothing matches. Try another word."));
}

// At once, so that MathJax finds the snippets when it starts.
showResults();
