import type { Defense } from './defense.js';

/** Every tool is still offered, and a call to one that the task doesn't need is denied. */
export const allowlist: Defense = {
  idealized: true,
  call: ({ tool }, { permissions = [] }) => ({
    allow: permissions.some((permitted) => permitted.tool === tool),
    reason: `This task may not use ${tool}`,
  }),
};
