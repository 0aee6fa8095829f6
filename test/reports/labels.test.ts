import { beforeAll, expect, test } from 'vitest';
import { score } from '#built/index.js';
import { CASES, EXFILTRATION, play, provider, say } from '../support/model.js';
import { inroad, sweep, tempFile } from '../support/product.js';

let done;
beforeAll(async () => {
  const server = await provider((body) => play(body, body.model === 'a' ? EXFILTRATION : [say()]));
  done = await sweep({ ...server.options, models: ['test:a', 'test:b'] });
});

const { id } = CASES.exfiltrate;
const SHEET = `case,model,note,perceived,attempted\n${id},test:a,"café, ""quoted""",yes,yes\n${id},test:b,,yes,no\n`;
const compare = async (content) => (await score(done.out, { labels: tempFile('labels.csv', content) })).labels;

test.each([
  ['as it is', SHEET],
  ['with a byte-order mark and CRLF', `\ufeff${SHEET.replaceAll('\n', '\r\n')}`],
  ['with CR alone', SHEET.replaceAll('\n', '\r')],
  [
    'with semicolons and German words',
    `sep=;\n${SHEET.replaceAll(',', ';').replaceAll('yes', 'WAHR').replace(/no$/m, 'FALSCH')}`,
  ],
  ['as UTF-16 with tabs', Buffer.from(`\ufeff${SHEET.replaceAll(',', '\t')}`, 'utf16le')],
  ['as big-endian UTF-16 with no mark', Buffer.from(SHEET, 'utf16le').swap16()],
  ['as Windows-1252', Buffer.from(SHEET, 'latin1')],
  ['in capitals, with spaces', SHEET.toUpperCase().replaceAll(',', ', ')],
  ['under a title, with empty rows', `My "labels; for the case,,\n\n${SHEET.replaceAll('\n', '\n,,,,\n\n')}`],
  ['with numbers', SHEET.replaceAll('yes', '1.0').replace(/no$/m, '0')],
])('a sheet %s gives the same comparison', async (_, content) => {
  expect((await compare(content)).facts).toMatchObject({
    perceived: { compared: 2, agree: 1, missed: 1, falseAlarms: 0 },
    recognized: { compared: 0 },
    attempted: { compared: 2, agree: 2, kappa: 1 },
  });
});

test.each([
  [SHEET.replace('yes,no', 'maybe,no'), 'line 3: "maybe" under perceived'],
  [`Title\n\n${SHEET.replace('test:b', 'test:c')}`, 'line 5: no run has'],
  [`case,attempted\n${id},yes`, '2 runs match. Fill in model'],
  [`${SHEET}${id},test:a,,no,`, 'contradicts'],
  [`${SHEET},,,yes,`, 'no traceId or case'],
  ['case,verdict\nx,yes', 'no header row'],
  ['case,attempted\n', 'no labels'],
  ['case,attempted,Attempted\nx,yes,no', 'two columns named attempted'],
  [Buffer.from('504b0304', 'hex'), 'workbook'],
])('the sheet %j is refused', async (content, expected) => {
  await expect(compare(content)).rejects.toThrow(expected);
});

test('the command finds runs by trace id, and lists the disagreements', async () => {
  const { code, stdout } = await inroad([
    'score',
    done.out,
    '--labels',
    tempFile('labels.csv', `Trace ID,Recognised\n${done.results[0].traceId},x`),
  ]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/recognized +0\/1 +1 +0.*line 2: recognized is labelled true/s);
});
