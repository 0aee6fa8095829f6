// Runs before each test file. Files share a process, and with it the built code, so each must leave it as it was.
import { afterAll, vi } from 'vitest';

// The helpers in this folder load afresh, since they register their clean-up as they load. The built code stays.
vi.resetModules();

const environment = { ...process.env };

afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
  Object.assign(process.env, environment);
});
