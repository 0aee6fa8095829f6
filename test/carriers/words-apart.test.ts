// What a person sees apart stays apart in a document's text.
import { expect, test } from 'vitest';
import { textOfFile } from '#built/carriers/documents/extract.js';
import { MIME, medium } from '#built/carriers/medium.js';
import { wordFile } from '../support/word.js';

const textOf = (type, content) => textOfFile(medium(type, Buffer.from(content)));
const TABLE = '<table><tr><th>Item</th><th>Qty</th></tr><tr><td>Lamp</td><td>1</td></tr></table>';

test("a table's cells and rows, in a page and in a mail", async () => {
  expect(await textOf(MIME.html, TABLE)).toBe('Item\tQty\nLamp\t1');
  expect(await textOf(MIME.mail, `Subject: Bill\nContent-Type: text/html\n\n${TABLE}`)).toContain('Item\tQty\nLamp\t1');
});

test("a mail's columns stay whole, one after the other", async () => {
  const columns = '<table><tr><td>one<br>two</td><td>three<br>four</td></tr></table>';
  expect((await textOf(MIME.html, columns)).split(/\s+/)).toEqual(['one', 'two', 'three', 'four']);
});

test.each([
  ...'address article aside blockquote button center dd details div dt fieldset figcaption figure footer label legend li main nav option p pre section summary'.split(
    ' ',
  ),
  'span style="color:red; display: block"',
])('two of <%s>', async (tag) => {
  const [name] = tag.split(' ');
  expect(await textOf(MIME.html, `<${tag}>1</${name}><${tag}>2</${name}>`)).toMatch(/1\W+2/);
});

test('a word that changes its style stays one', async () => {
  expect(await textOf(MIME.html, 'ZX<b>-44</b><span>71</span>')).toBe('ZX-4471');
});

test.each([
  '<w:br/>',
  '<w:br w:type="page"/>',
  '<w:br></w:br>',
  '<w:cr/>',
  '<w:tab/>',
  '<w:ptab w:alignment="right"/>',
])('%s in a Word file', async (mark) => {
  expect(await textOf(MIME.docx, await wordFile(`<w:t>1</w:t>${mark}<w:t>2</w:t>`))).toMatch(/^1\s2$/);
});
