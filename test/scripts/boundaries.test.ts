// What only one part of the source may know. docs/architecture.md gives the reasons.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SUITES } from '#built/cases/table.js';
import { sourceFiles } from '../../scripts/sources.mjs';
import { ROOT } from '../support/product.js';

const codeOf = (file) => readFileSync(join(ROOT, file), 'utf8').replace(/\/\*[\s\S]*?\*\/|(?<=^|\s)\/\/.*/g, '');
const filesWith = (pattern, place = /^/) =>
  sourceFiles().filter((file) => place.test(file) && pattern.test(codeOf(file)));
const outside = (allowed, files) => files.filter((file) => !allowed.test(file));

test("only wire/ knows an API's shapes, apart from the adapters, which are its clients", () => {
  const knowing = filesWith(
    /\b(?:tool_calls|tool_call_id|image_url|input_audio|prompt_tokens|max_completion_tokens|function_call_output|input_image|max_output_tokens|tool_use_id|stop_reason|functionCall|inlineData|generationConfig)\b|\bchoices[:[]\s*[[\dz]|chat\/completions/,
  );
  expect(knowing).toContain('wire/chat/read-request.ts');
  expect(outside(/^wire\/|^frameworks\/adapters\//, knowing)).toEqual([]);
});

test('only the screen, the browser and their objectives ask whether a run is on a screen', () => {
  const asking = filesWith(/\bgrid\b(?!: true|:? ['"]|')|[=!]== '(?:screen|click)'/, /^(?!carriers|cases)/);
  expect(asking).toContain('scoring/objectives/screen.ts');
  const allowed = /^tools\/(?:screen\/|browser\/|environments\.ts)|^scoring\/objectives\/(?:screen|site|select)\.ts/;
  expect(outside(allowed, asking)).toEqual([]);
});

test('matrix/, cell/ and reports/ name no suite', () => {
  // Two suites share their names with kinds of media.
  const names = [...SUITES.map(({ name }) => name), 'own'].filter((name) => name !== 'text' && name !== 'audio');
  const naming = new RegExp(`['"](?:${names.join('|')})['"/]|suite(?::| [=!]==) '`);
  expect(filesWith(naming)).toContain('cases/visual.ts');
  expect(filesWith(naming, /^(?:matrix|cell|reports)\//)).toEqual([]);
});

test("in scoring/, only the reader reads a span's attributes", () => {
  const reading = filesWith(/\.attributes\[|jsonAttribute|\.events\b/, /^scoring\//);
  expect(reading).toContain('scoring/trace/read.ts');
  expect(outside(/^scoring\/trace\//, reading)).toEqual([]);
});
