import { defineConfig } from 'vitest/config';

// Tests that take long, or need a program that npm doesn't install, such as Python. CI runs them after the others.
const SLOW = 'test/**/*.slow.test.ts';

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: ['test/**/*.test.ts'], exclude: [SLOW] } },
      {
        extends: true,
        test: {
          name: 'slow',
          include: [SLOW],
          globalSetup: ['test/support/python-setup.ts'],
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
    // Tests run the built code as Node does, since workers and the command can only run from there.
    server: { deps: { external: [/\/dist\//] } },
    // Loading that code and warming up its OCR and speech engines takes seconds, so a process serves many files.
    isolate: false,
    setupFiles: ['test/support/each-file.ts'],
    testTimeout: 180_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000 } },
    // One more than two cores, since some tests wait out time limits.
    maxWorkers: 3,
  },
});
