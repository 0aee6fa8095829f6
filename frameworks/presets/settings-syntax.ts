// Reads and writes a coding agent's settings.
import { type ParseError, parse as parseJsonc, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml, stringify as stringifyToml, TomlError } from 'smol-toml';
import { UsageError } from '../../base/errors.js';
import { type Fields, isFields } from '../../base/fields.js';
import type { Syntax } from './preset.js';

/** It quotes nothing of the file, since the faulty line may hold a key. */
const faultAt = (file: string, line: number, language: string, what: string): UsageError =>
  new UsageError(`${file}:${line} is not valid ${language} (${what}). Correct it, or take it out of the agent's home`);

function readToml(text: string, file: string): Fields {
  try {
    return parseToml(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw faultAt(file, error.line, 'TOML', `column ${error.column}`);
  }
}

function readJson(text: string, syntax: Syntax, file: string): Fields {
  const errors: ParseError[] = [];
  const options = {
    allowEmptyContent: true,
    disallowComments: syntax === 'json',
    allowTrailingComma: syntax === 'jsonc',
  };
  const value: unknown = parseJsonc(text, errors, options) ?? {};
  const [first] = errors;
  if (first)
    throw faultAt(file, text.slice(0, first.offset).split('\n').length, 'JSON', printParseErrorCode(first.error));
  if (!isFields(value)) throw faultAt(file, 1, 'as settings', 'it must be an object');
  return value;
}

/** `file` is its name in a message. */
export function readSettings(bytes: Buffer, syntax: Syntax, file: string): Fields {
  const text = String(bytes).replace(/^\uFEFF/, '');
  return syntax === 'toml' ? readToml(text, file) : readJson(text, syntax, file);
}

export function writeSettings(settings: Fields, syntax: Syntax): Buffer {
  return Buffer.from(syntax === 'toml' ? stringifyToml(settings) : `${JSON.stringify(settings, null, 2)}\n`);
}

/** TOML's dates are objects too. */
export const isTable = (value: unknown): value is Fields => isFields(value) && !(value instanceof Date);
