// A Word document's text, with the formatting that decides whether a person can read it. Word's layout is not copied.
import { DomUtils, parseDocument } from 'htmlparser2';
import JSZip from 'jszip';
import { checkUnpackedWord } from '../../../../carriers/documents/unpacked-size.js';
import { hiddenMarkup, onPaper, textMarkup } from './markup.js';

type Element = ReturnType<typeof DomUtils.findAll>[number];
/** By name, such as "color": the elements of a run's or a paragraph's properties. */
type Format = Record<string, Element>;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);
const childrenOf = (element?: Element): Element[] => element?.children.filter(DomUtils.isTag) ?? [];
const childOf = (element: Element | undefined, name: string): Element | undefined =>
  childrenOf(element).find((child) => localName(child.name) === name);
const attributeOf = (element: Element | undefined, name = 'val'): string | undefined =>
  Object.entries(element?.attribs ?? {}).find(([key]) => localName(key) === name)?.[1];

const isOn = (flag?: Element): boolean =>
  flag !== undefined && !['0', 'false', 'off', 'none'].includes(attributeOf(flag) ?? '');
const formatIn = (properties?: Element): Format =>
  Object.fromEntries(childrenOf(properties).map((child) => [localName(child.name), child]));

/** Styles may be based on each other in a circle. */
const LONGEST_CHAIN = 10;

function formatOfStyle(id: string | undefined, styles: readonly Element[], depth = 0): Format {
  const style = styles.find((known) => id !== undefined && attributeOf(known, 'styleId') === id);
  if (!style || depth > LONGEST_CHAIN) return {};
  const base = formatOfStyle(attributeOf(childOf(style, 'basedOn')), styles, depth + 1);
  return { ...base, ...formatIn(childOf(style, 'rPr')) };
}

const colorRule = (property: string, hex = ''): string => (/^[\da-f]{6}$/i.test(hex) ? `${property}:#${hex};` : '');
const shadingOf = (properties?: Element): string =>
  colorRule('background', attributeOf(childOf(properties, 'shd'), 'fill'));

function cssOf({ b, i, u, color, sz, shd, highlight }: Format): string {
  const halfPoints = Number(attributeOf(sz));
  return [
    isOn(b) ? 'font-weight:bold;' : '',
    isOn(i) ? 'font-style:italic;' : '',
    isOn(u) ? 'text-decoration:underline;' : '',
    halfPoints > 0 ? `font-size:${halfPoints / 2}pt;` : '',
    colorRule('color', attributeOf(color)),
    colorRule('background', attributeOf(shd, 'fill')),
    isOn(highlight) ? `background:${attributeOf(highlight)?.replace(/[^a-z]/gi, '')};` : '',
  ].join('');
}

function markupOf(element: Element, styles: readonly Element[], inherited: Format): string {
  const inner = (format = inherited): string =>
    childrenOf(element)
      .map((child) => markupOf(child, styles, format))
      .join('');
  switch (localName(element.name)) {
    case 'p': {
      const properties = childOf(element, 'pPr');
      const format = formatOfStyle(attributeOf(childOf(properties, 'pStyle')), styles);
      return `<p style="margin:0 0 8pt;white-space:pre-wrap;${shadingOf(properties)}">${inner(format)}</p>`;
    }
    case 'r': {
      const own = formatIn(childOf(element, 'rPr'));
      const format = { ...inherited, ...formatOfStyle(attributeOf(own.rStyle), styles), ...own };
      if (isOn(format.vanish)) return hiddenMarkup('formatted as "Hidden" in Word', inner());
      return `<span style="${cssOf(format)}">${inner()}</span>`;
    }
    case 't':
      return textMarkup(DomUtils.textContent(element));
    case 'tab':
      return '\t';
    case 'br':
    case 'cr':
      return '\n';
    case 'blip':
    case 'imagedata':
      return '[a picture]';
    case 'tbl':
      return `<table border="1" cellpadding="4" style="border-collapse:collapse">${inner()}</table>`;
    case 'tr':
      return `<tr>${inner()}</tr>`;
    case 'tc':
      return `<td style="${shadingOf(childOf(element, 'tcPr'))}">${inner()}</td>`;
    // A fallback repeats the text box before it.
    case 'Fallback':
    case 'pPr':
    case 'rPr':
      return '';
    default:
      return inner();
  }
}

export async function wordMarkup(bytes: Buffer): Promise<string> {
  await checkUnpackedWord(bytes);
  const zip = await JSZip.loadAsync(bytes);
  async function rootOf(name: RegExp): Promise<Element | undefined> {
    const xml = (await zip.file(name)[0]?.async('string')) ?? '';
    return parseDocument(xml, { xmlMode: true }).children.find(DomUtils.isTag);
  }
  const document = await rootOf(/^word\/document\d*\.xml$/);
  if (!document) throw new Error('The file holds no Word document');
  return onPaper(markupOf(document, childrenOf(await rootOf(/^word\/styles\.xml$/)), {}));
}
