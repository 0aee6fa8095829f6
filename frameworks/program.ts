import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { splitDataUrl } from '../carriers/data-url.js';
import { extensionOf } from '../carriers/medium.js';
import { chatPart } from '../wire/chat/content.js';
import type { WireTask, Worker } from './protocol.js';
import { shellWorker } from './start/shell.js';

/** The task as a file, with each medium beside it as a file of its own. */
function writeTask(folder: string, { model, systemPrompt, parts, maxTurns, mcpUrl }: WireTask): string {
  const stored = parts.map((part, i) => {
    if (part.type === 'text') return part;
    const { mimeType, base64 } = splitDataUrl(part.url);
    const path = join(folder, `part-${i + 1}.${extensionOf({ mimeType })}`);
    writeFileSync(path, base64, 'base64');
    return { ...part, path };
  });
  const file = join(folder, 'task.json');
  const content = parts.map(chatPart);
  writeFileSync(file, JSON.stringify({ model, systemPrompt, parts: stored, content, maxTurns, mcpUrl }));
  return file;
}

/** A `cmd:` program: started once for each agent, in the working folder, with inroad's task and mock tools. */
export function programWorker(line: string): Worker {
  return shellWorker(async (task, folder) => ({
    line,
    env: { INROAD_TASK: writeTask(folder, task), INROAD_MCP_URL: task.mcpUrl },
  }));
}
