// Lets a program write the options of `run` as briefly as a config file may, or name such a file.

import { fileURLToPath } from 'node:url';
import { UsageError } from '../../base/errors.js';
import { splitList } from '../../base/text.js';
import { conform } from '../../base/yaml/conform.js';
import type { YamlDocument } from '../../base/yaml/document.js';
import { kebab, shapeOf } from '../../base/yaml/shape.js';
import { splitFrameworks } from '../../frameworks/select.js';
import { LIST_KEYS } from '../../run-folder/options.js';
import type { RunOptions, ShortRunOptions } from '../run-options.js';
import { parseConfig } from './load.js';
import { overruled } from './precedence.js';
import { configSchema } from './schema.js';

const AS_CODE: YamlDocument = {
  content: undefined,
  isCode: true,
  sourceOf: () => undefined,
  fail(path, problem) {
    throw new UsageError(`${path.join('.')}: ${problem}`);
  },
};

const pathOf = (given: string | URL): string =>
  given instanceof URL || given.startsWith('file:') ? fileURLToPath(given) : given;

function frameworksIn(given: unknown): unknown {
  return (typeof given === 'string' ? splitFrameworks(given) : [given].flat()).map((item) => {
    if (typeof item === 'string' || item instanceof URL) return pathOf(item);
    throw new UsageError(
      "frameworks: an adapter runs in a process of its own, so give its module's path or URL, as in new URL('./adapter.ts', import.meta.url)",
    );
  });
}

function spelledOut(given: object): Record<string, unknown> {
  const { properties = {} } = shapeOf(configSchema);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    entries.map(([written, value]) => {
      const key = Object.keys(properties).find((known) => kebab(known) === written) ?? written;
      if (key === 'frameworks') return [key, frameworksIn(value)];
      if (LIST_KEYS.some((list) => list === key) && typeof value === 'string') return [key, splitList(value)];
      const shape = properties[key];
      // The hooks, and whatever the schema will refuse.
      return [key, shape ? conform(value, shape, [key], AS_CODE) : value];
    }),
  );
}

export function optionsFrom(given: ShortRunOptions | string | URL): RunOptions {
  const { config, ...rest } = typeof given === 'string' || given instanceof URL ? { config: given } : given;
  const { dryRun: _dryRun, details: _details, ...fromFile } = config === undefined ? {} : parseConfig(pathOf(config));
  return overruled(fromFile, spelledOut(rest));
}
