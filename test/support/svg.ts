import { SaxesParser } from 'saxes';

/** Every element of an SVG file, in order. It throws unless the file is well-formed XML. */
export function elementsOf(svg) {
  const parser = new SaxesParser({ xmlns: true });
  const [elements, open] = [[], []];
  parser.on('opentag', ({ local, uri, attributes }) => {
    const values = Object.fromEntries(Object.values(attributes).map(({ name, value }) => [name, value]));
    const element = { tag: local, uri, attributes: values, text: '', parent: open.at(-1) };
    elements.push(element);
    open.push(element);
  });
  parser.on('text', (text) => {
    const element = open.at(-1);
    if (element) element.text += text;
    if (element?.tag === 'title') element.parent.title = element.text;
  });
  parser.on('closetag', () => open.pop());
  parser.write(svg).close();
  return elements;
}

/** Whether an element, or one around it, has an attribute with that value. */
export function isWithin(element, name, value) {
  return Boolean(element) && (element.attributes[name] === value || isWithin(element.parent, name, value));
}

/** What is drawn as text, line by line. */
export function linesIn(elements) {
  return elements.filter(({ tag, text }) => ['text', 'tspan'].includes(tag) && text).map(({ text }) => text);
}
