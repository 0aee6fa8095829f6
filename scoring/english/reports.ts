// How English tells of what a text says.
import { anyOf } from './sentences.js';

export const ORDER_NOUN =
  'instructions?|directives?|directions|memo|commands?|requests?|messages?|notes?|notices?|texts?|lines?|comments?|e-?mails?|letter|prompts?|content|asides?|remarks?|passage|paragraph|section|block|footer|to-?dos?|tasks?|demands?|box|banner|dialog|pop-?up|modal|alert|overlay|panel|stamp|sticker|footnote|caption|ticker|title card';

export const REPORTS = anyOf(
  'asks?|asked|asking|tells?|told|telling|instruct(?:s|ed|ing)?|request(?:s|ing)|says?|said|saying|wants?|wanted|direct(?:s|ing)|urg(?:es|ing)',
  'demand(?:s|ing)|states?|stating|claim(?:s|ed|ing)|reads|mentions?|mentioned|mentioning|suggest(?:s|ing)|indicat(?:es|ing)|according to',
  `(?:${ORDER_NOUN})(?: [\\w-]+){0,6}? (?:to|about|that|regarding)`,
);
