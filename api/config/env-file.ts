// `.env` in the working folder. It often belongs to the user's agent, and inroad only shares it.
import { statSync } from 'node:fs';
import { parse as parseEnv } from 'dotenv';
import { readUserText } from '../../base/user-text.js';

const fromFile = new Set<string>();

/** Reads it into the environment. What is set there already stays. */
export function loadEnvFile(): void {
  // A Python environment is often a folder named .env.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  for (const [name, value] of Object.entries(parseEnv(readUserText('.env')))) {
    if (process.env[name] === undefined) fromFile.add(name);
    process.env[name] ??= value;
  }
}

/**
 * The environment without a collector that the file names, and without that collector's headers and other settings.
 * They stay where `chosen`, the URL under `otlp`, is that very collector.
 */
export function withoutAgentsCollector(chosen: string | undefined): NodeJS.ProcessEnv {
  const originOf = (url = ''): string | undefined => URL.parse(url)?.origin;
  const isAgents = (name: string): boolean =>
    /^OTEL_EXPORTER_OTLP_(?:TRACES_)?ENDPOINT$/.test(name) &&
    (!chosen || originOf(process.env[name]) !== originOf(chosen));
  if (![...fromFile].some(isAgents)) return process.env;
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !(name.startsWith('OTEL_') && fromFile.has(name))),
  );
}
