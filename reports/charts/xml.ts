// A document to draw in where there is no browser. The build puts a copy of xmldom's code into this file.
import { Element } from '@xmldom/xmldom/lib/dom.js';
import type { SvgElement } from './svg.js';

// Plot finds its facets by this property, which xmldom lacks.
Object.defineProperty(Element.prototype, 'children', {
  get(this: SvgElement): SvgElement[] {
    return Array.from(this.childNodes).filter((child) => child instanceof Element);
  },
});

export { DOMImplementation, XMLSerializer } from '@xmldom/xmldom/lib/dom.js';
