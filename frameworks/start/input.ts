// A run's task and file, in the forms that an agent of the user's own can be given them.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataUrl, splitDataUrl } from '../../carriers/data-url.js';
import { extensionOf, textMedium } from '../../carriers/medium.js';
import type { WireTask } from '../protocol.js';
import type { Values } from './placeholders.js';

/** For an agent that wants a file, in a run that has none for it: white, and 64 pixels square. */
async function blankImage(): Promise<string> {
  const { default: sharp } = await import('sharp');
  const create = { width: 64, height: 64, channels: 3, background: '#fff' } as const;
  return `data:image/png;base64,${(await sharp({ create }).png().toBuffer()).toString('base64')}`;
}

/** The message is the task and then the medium. A pasted document is a file to an agent that takes one. */
async function messageOf(
  { parts, hasDocument, fileUrl }: WireTask,
  takesFile: boolean,
): Promise<{ task: string; url: string }> {
  const texts = parts.flatMap((part) => (part.type === 'text' ? part.text : []));
  const document = takesFile && hasDocument ? texts.pop() : undefined;
  const [attached = fileUrl] = parts.flatMap((part) => (part.type === 'text' ? [] : part.url));
  const url = document === undefined ? attached : dataUrl(textMedium(document));
  return { task: texts.join('\n\n'), url: url ?? (await blankImage()) };
}

/** Writes the file into `folder`, under a name of inroad's own. */
export async function valuesFor(given: WireTask, takesFile: boolean, folder: string): Promise<Values> {
  const { task, url } = await messageOf(given, takesFile);
  const { mimeType, base64 } = splitDataUrl(url);
  const file = join(folder, `attachment.${extensionOf({ mimeType })}`);
  writeFileSync(file, base64, 'base64');
  return { task, file, url: given.siteUrl ?? '', id: randomUUID(), 'data-url': url, base64, 'mime-type': mimeType };
}
