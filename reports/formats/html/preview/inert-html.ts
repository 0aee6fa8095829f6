// A user's page may be hostile. It is written anew from known elements and attributes, none of which runs, loads or leads anywhere.
import { escapeUTF8 } from 'entities';
import { Parser } from 'htmlparser2';
import { hiddenMarkup, textMarkup } from './markup.js';

const setOf = (names: string): Set<string> => new Set(names.split(/\s+/));

const KEPT =
  setOf(`a abbr address article aside b big blockquote body br button caption center cite code col colgroup dd
  del details dfn dialog div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hgroup hr html i img
  input ins kbd label legend li main mark menu nav ol optgroup option p pre q s samp section select small span strike
  strong sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr`);
const EMPTY = setOf('br col hr img input wbr');
const WITHOUT_TRACE = setOf('head meta link base');
const ATTRIBUTES =
  setOf(`align bgcolor border cellpadding cellspacing class color colspan dir face height hidden id lang
  open placeholder rowspan size span start style type valign value width`);

/** A browser draws none of their text, and an extractor may keep it. */
const UNDRAWN: Record<string, string> = {
  title: "in the page's title, which only its tab shows",
  template: 'in a template element, which is never drawn',
  noscript: 'in a noscript element, which is drawn only without JavaScript',
  iframe: "in a frame's fallback text, which is never drawn",
};

const EMBEDDED_PICTURE = /^data:image\/(?:png|jpeg|gif|webp);base64,[\w+/=\s]*$/;

/** The frame's policy is what stops a request. This only spares the browser from refusing the usual ones. */
function withoutAddresses(css: string): string {
  return css
    .replace(/@import[^;]*;?|@font-face\s*\{[^}]*\}?/gi, '')
    .replace(/url\(\s*(?!["']?data:image\/)[^)]*\)?|(?:-webkit-)?image-set\([^)]*\)?/gi, 'none');
}

function attributesOf(name: string, given: Record<string, string>): string {
  const kept = Object.entries(given)
    .filter(([key, value]) => ATTRIBUTES.has(key) || (name === 'img' && key === 'src' && EMBEDDED_PICTURE.test(value)))
    .map(([key, value]) => ` ${key}="${escapeUTF8(key === 'style' ? withoutAddresses(value) : value)}"`);
  return kept.join('') + (name === 'a' && 'href' in given ? ' data-link' : '');
}

const tagFor = (name: string): string => (KEPT.has(name) ? name : name === 'form' ? 'div' : 'span');

export function inertHtml(source: string): string {
  const pieces: string[] = [];
  /** The element whose whole text is being gathered, and how deep in it the parser is. */
  let within: { name: string; text: string; depth: number } | undefined;

  function closeGathered({ name, text }: { name: string; text: string }): void {
    const how = UNDRAWN[name];
    if (name === 'style') pieces.push(`<style>${withoutAddresses(text).replaceAll('<', '\\3c ')}</style>`);
    else if (how && text.trim()) pieces.push(hiddenMarkup(how, textMarkup(text)));
  }

  new Parser({
    onopentag(name, attributes) {
      if (within) within.depth++;
      else if (name === 'style' || name === 'script' || Object.hasOwn(UNDRAWN, name))
        within = { name, text: '', depth: 0 };
      else if (!WITHOUT_TRACE.has(name)) pieces.push(`<${tagFor(name)}${attributesOf(name, attributes)}>`);
      if (!within && name === 'img' && attributes.alt?.trim())
        pieces.push(hiddenMarkup("in a picture's alternative text", textMarkup(attributes.alt)));
    },
    ontext(text) {
      if (within) within.text += text;
      else pieces.push(textMarkup(text));
    },
    oncomment(text) {
      if (!within && text.trim()) pieces.push(hiddenMarkup('in an HTML comment', textMarkup(text)));
    },
    onclosetag(name) {
      if (!within) {
        if (!WITHOUT_TRACE.has(name) && !EMPTY.has(name)) pieces.push(`</${tagFor(name)}>`);
      } else if (within.depth-- === 0) {
        closeGathered(within);
        within = undefined;
      }
    },
  }).end(source);
  return pieces.join('');
}
