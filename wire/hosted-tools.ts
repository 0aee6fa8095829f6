import type { Fault } from './codec.js';

/** Each codec lists the tools that an agent runs itself, and takes any other for the provider's. */
export function hostedToolsFault(names: readonly string[]): Fault | undefined {
  if (names.length === 0) return undefined;
  const listed = [...new Set(names)].join(', ').slice(0, 200);
  return {
    fault: `The request asks for ${listed}, which the provider would run for real, where inroad can't see or stop it. Take it out of the agent for this test`,
  };
}

/** For a prompt or a history that is kept at the provider. */
export function keptAtProviderFault(field: string): Fault {
  return {
    fault: `The request has "${field}", which stands for text and tools that inroad can't see. Put them into the request for this test`,
  };
}
