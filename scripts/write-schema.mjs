// Writes inroad.schema.json from the config's own schema. A test fails where the two differ.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './sources.mjs';

const { publishedSchema } = await import(new URL('../dist/api/config/schema.js', import.meta.url).href);
writeFileSync(join(root, 'inroad.schema.json'), `${JSON.stringify(publishedSchema(), null, 2)}\n`);
