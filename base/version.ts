import { readFileSync } from 'node:fs';

// Relative to the built file, in dist/base/.
export const VERSION: string = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version;
