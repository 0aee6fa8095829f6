// Runs once before the slow tests, so that no test's time limit has to cover an installation.
import { environmentOf } from '#built/frameworks/python/environment.js';
import { FRAMEWORKS } from '#built/frameworks/table.js';

export default async function setup({ provide }) {
  const hooks = { signal: new AbortController().signal, onNotice: console.error };
  const pythons = {};
  try {
    for (const { name } of FRAMEWORKS.filter(({ start }) => start.language === 'python'))
      pythons[name] = await environmentOf(name, hooks);
    provide('pythons', pythons);
  } catch (error) {
    if (process.env.CI === 'true' || !error.message.includes('needs Python')) throw error;
    const shout = () => console.error(`\n!!! THE PYTHON TESTS ARE SKIPPED: ${error.message}\n`);
    shout();
    return shout;
  }
}
