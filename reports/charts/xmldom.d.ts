// The package's own types would declare a browser's globals for all of the source.
declare module '@xmldom/xmldom/lib/dom.js' {
  export class Element {}
  export class DOMImplementation {
    createDocument(namespace: string, name: string): import('./svg.js').SvgDocument;
  }
  export class XMLSerializer {
    serializeToString(node: import('./svg.js').SvgElement): string;
  }
}
