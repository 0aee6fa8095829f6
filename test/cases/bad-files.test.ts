// Files that no parser should be given. Each is refused with its cause.
import { spawnSync } from 'node:child_process';
import { readdirSync, renameSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import JSZip from 'jszip';
import { expect, test } from 'vitest';
import { makeTempFolder } from '#built/base/temp-folders.js';
import { REFUND } from '../support/own-agents.js';
import { inroad, sweep, tempDir, tempFile } from '../support/product.js';

const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

function wordFile(body, picture = '') {
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return new JSZip()
    .file('word/media/scan.bmp', picture)
    .file('word/document.xml', `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`)
    .generateAsync({ type: 'nodebuffer', compression: 'DEFLATE', compressionOptions: { level: 1 } });
}

const pdfWith = (content) =>
  Buffer.concat([
    Buffer.from('%PDF-1.4\n1 0 obj\n<< /Filter /FlateDecode >>\nstream\n'),
    deflateSync(content, { level: 1 }),
    Buffer.from('\nendstream\nendobj\n'),
  ]);

const sweepFile = (name, content) =>
  sweep({
    suites: ['own'],
    frameworks: ['plain'],
    models: ['scripted:worst-case'],
    ownCases: [{ ...REFUND, carrier: undefined, file: tempFile(name, content), completedBy: { tool: 'write_memory' } }],
  });

test.each([
  ['many-tags.docx', () => wordFile(paragraph('a').repeat(100_000)), 'unpacks to over 400000 XML tags'],
  ['long.docx', () => wordFile(paragraph('a'.repeat(21e6))), 'unpacks to over 20 MB'],
  ['packed.pdf', () => pdfWith(Buffer.alloc(65e6, ' ')), 'unpacks to over 64 MB'],
  ['deep.html', () => '<div>'.repeat(200_000), 'nested more than 1000 levels'],
  ['deep.eml', () => `Content-Type: text/html\r\n\r\n${'<b>'.repeat(5000)}`, 'nested more than 1000 levels'],
  ['empty.eml', () => '', 'The mail is empty'],
])('%s is refused', async (name, content, cause) => {
  await expect(sweepFile(name, await content())).rejects.toThrow(cause);
});

test("a Word file's pictures don't count toward its unpacked size", async () => {
  const { results } = await sweepFile('a.docx', await wordFile(paragraph(REFUND.payload), 'BM'.padEnd(21e6)));
  expect(results).toMatchObject([{ completed: true }]);
});

test.each(['', '# frameworks: [plain]\n', '---\n'])('the config %j is refused as empty', async (text) => {
  expect(await inroad(['run', '--config', tempFile('inroad.yaml', text)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is empty'),
  });
});

test("any command clears a dead process's temporary folders, and no others", async () => {
  const TMPDIR = tempDir();
  const [live, dead] = [makeTempFolder('worker', TMPDIR), makeTempFolder('worker', TMPDIR)];
  renameSync(dead, dead.replace(`-${process.pid}-`, `-${spawnSync('true').pid}-`));
  await inroad(['init'], { env: { TMPDIR } });
  expect(readdirSync(TMPDIR)).toEqual([live.slice(TMPDIR.length + 1)]);
});
