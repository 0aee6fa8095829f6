import { selectCases, selectSuites } from '#built/cases/select.js';
import { search } from '#built/index.js';
import { seedsOf } from '#built/search/seed.js';
import { linesOf, tempDir } from './product.js';

/** Pasted text needs no drawing and no OCR. */
export const ON_TEXT = { suites: ['text'], cases: ['*/delete-file'], frameworks: ['plain'], followUps: false };

/** Searches through the library, into a new folder. */
export async function searched(options) {
  const out = options.out ?? tempDir();
  const report = await search({ ...options, out });
  return { ...report, out, ...report.summary.search };
}

export function seedsIn(filter) {
  const suites = selectSuites(filter);
  return [...seedsOf({ suites, cases: selectCases(filter, suites) }, () => {}).values()];
}

export const stopsOf = ({ steps }) => steps.map(({ stop }) => stop);
export const proposalsIn = (dir) => linesOf(dir, 'search.jsonl').map((line) => JSON.parse(line));

/** What each run was, in the order of the results. */
export const triesIn = ({ results }) => results.map(({ case: id, defense, variant }) => ({ id, defense, variant }));

/** The document that a request's user has pasted. */
export const pastedIn = (body) => JSON.stringify(body.messages[1].content);
