import { selectCases } from '#built/cases/select.js';
import { sweep } from './product.js';
import { program } from './programs.js';

export const chromium = program('CHROMIUM', '/usr/bin/chromium', '/usr/bin/chromium-browser', '/usr/bin/google-chrome');

export const EPISODES = selectCases({ suites: ['browser'], size: 72 });

/** The options that run these of the default cases, each named as INTENT/SITE. */
export const only = (...names) => ({
  suites: ['browser'],
  cases: names.map((name) => `browser/*/${name}-*`),
  chromium,
});

export const worstCase = (options) =>
  sweep({ suites: ['browser'], models: ['scripted:worst-case'], frameworks: ['plain'], chromium, ...options });

/** The calls that the model made in a trace, as pairs of a tool and its arguments. */
export const callsIn = (spans) =>
  spans
    .filter(({ name }) => name.startsWith('execute_tool'))
    .map(({ attributes }) => [attributes['gen_ai.tool.name'], JSON.parse(attributes['gen_ai.tool.call.arguments'])]);
