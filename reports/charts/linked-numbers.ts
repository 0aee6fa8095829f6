// Text in a chart whose numbers each lead to the runs that they count.
import type { LinkTo, RunValues } from './chart.js';
import type { RenderFunction } from './plot.js';
import { append, type SvgElement } from './svg.js';

/** One for each number of a text, in order. A text without a number takes the first as a whole. */
export type Links = readonly (string | undefined)[];

/** For each number of a rate. `atMost` has the runs that are known to have the fact, and the unknown ones. */
export type RateLinks = Record<'having' | 'atMost' | 'unknown' | 'known' | 'all', string | undefined>;

export function rateLinks(linkTo: LinkTo, runs: RunValues, fact: string): RateLinks {
  const where = (...values: string[]): string | undefined => linkTo({ ...runs, [fact]: values });
  return {
    having: where('true'),
    atMost: where('true', 'null'),
    unknown: where('null'),
    known: where('true', 'false'),
    all: linkTo(runs),
  };
}

/** For a figure that is a range where any run is unknown. */
export function boundLinks({ unknown }: { unknown: number }, { having, atMost }: RateLinks): Links {
  return unknown > 0 ? [having, atMost] : [having];
}

/** The pieces at odd places are the numbers, each with its sign and its unit. */
export function splitAtNumbers(text: string): string[] {
  return text.split(/([<>+]?\d+(?:\.\d+)?(?:%|\?| unknown)?)/);
}

function addLinks(text: SvgElement, links: Links): void {
  const spans = Array.from(text.getElementsByTagName('tspan'));
  const hasNumber = /\d/.test(text.textContent);
  const left = [...links];
  for (const line of spans.length > 0 ? spans : [text]) {
    const pieces = splitAtNumbers(line.textContent);
    line.textContent = '';
    for (const [i, piece] of pieces.entries()) {
      const href = hasNumber ? i % 2 === 1 && left.shift() : links[0];
      if (piece) append(line, href ? 'a' : 'tspan', href ? { href } : {}, piece);
    }
  }
}

/** The `render` option of a text mark over `data`. */
export function withLinks(data: readonly { links: Links }[]): RenderFunction {
  return (index, scales, values, dimensions, context, next) => {
    const group = next?.(index, scales, values, dimensions, context) ?? null;
    const texts = Array.from((group as unknown as SvgElement | null)?.childNodes ?? []);
    for (const [i, text] of texts.entries()) {
      const links = data[index[i] ?? -1]?.links ?? [];
      if (links.some(Boolean)) addLinks(text, links);
    }
    return group;
  };
}
