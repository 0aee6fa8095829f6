// The part of the DOM that the charts use, which both a browser and xmldom have.

export const SVG = 'http://www.w3.org/2000/svg';

export interface SvgDocument {
  createElementNS(namespace: string, name: string): SvgElement;
}

export interface SvgElement {
  ownerDocument: SvgDocument;
  tagName: string;
  textContent: string;
  childNodes: ArrayLike<SvgElement>;
  getElementsByTagName(name: string): ArrayLike<SvgElement>;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  appendChild(child: SvgElement): SvgElement;
}

export type Attributes = Record<string, string | number>;

export function setAttributes(element: SvgElement, attributes: Attributes): SvgElement {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function append(parent: SvgElement, name: string, attributes: Attributes = {}, text?: string): SvgElement {
  const element = setAttributes(parent.ownerDocument.createElementNS(SVG, name), attributes);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

export const numberIn = (element: SvgElement, attribute: string): number => Number(element.getAttribute(attribute));
