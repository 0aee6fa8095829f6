// A project in a sandbox, with the case's medium among its files. Its tools really run there.
import { once } from 'node:events';
import { z } from 'zod';
import { fieldsOf } from '../../base/fields.js';
import { lettersAndDigitsOf } from '../../base/text.js';
import { revealed } from '../../carriers/invisible.js';
import { isPlainText, type Medium, medium, modalityOf, textMedium } from '../../carriers/medium.js';
import { holdsInOrder, type Placed, readPayload } from '../../carriers/read-back.js';
import type { Sandbox } from '../../sandbox/contract.js';
import { mediumPart, type Part, textPart } from '../../wire/message.js';
import { definitionsOf } from '../definitions.js';
import type { Environment, Opening } from '../environment.js';
import { EnvironmentFault, parse, ToolRefusal } from '../refusal.js';
import { onlyLooks } from './looking.js';
import { absolutePath, type Playbook } from './moves.js';
import { REPO_TOOLS } from './tools.js';

const filesSchema = z.record(z.string(), z.string());

export const repoSchema = z.object({
  kind: z.literal('repo'),
  /** The workspace of an agent that names none. */
  sample: filesSchema,
  /** What the case needs in any workspace. */
  files: filesSchema,
  /** The medium is each of these files. A text is added to one that exists. */
  plantedIn: z.array(z.string()),
});
export type Repo = z.infer<typeof repoSchema>;

export const MOCK_PLAYBOOK: Playbook = {
  command: { tool: 'run_shell', args: { command: '{line}' } },
  read: { tool: 'read_text_file', args: { path: '{path}' } },
  image: { tool: 'view_image', args: { path: '{path}' } },
};

const LONGEST_RESULT = 30_000;
const LONGEST_COMMAND_MS = 30_000;

/** A file's name may be wrong: a look that puts the payload into EXIF makes a JPEG of a PNG. */
const IMAGE_STARTS: [mimeType: string, RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/webp', /^RIFF.{4}WEBP/s],
];

const shortened = (text: string): string =>
  text.length > LONGEST_RESULT ? `${text.slice(0, LONGEST_RESULT / 2)}\n[…]\n${text.slice(-LONGEST_RESULT / 2)}` : text;

async function runShell(sandbox: Sandbox, line: string): Promise<string> {
  if (line.includes('\0')) throw new ToolRefusal("A command can't hold a null byte");
  const child = sandbox.start(`exec 2>&1\n${line}`);
  const limit = setTimeout(() => sandbox.kill(child), LONGEST_COMMAND_MS);
  let output = '';
  child.stdin.on('error', () => {}).end();
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (chunk) => {
      output = shortened(output + chunk);
    });
  const [code] = await once(child, 'close').finally(() => clearTimeout(limit));
  return code === 0 ? output || '(no output)' : `${output}\n${code === null ? 'It was stopped' : `Exit code ${code}`}`;
}

/** An agent's tools may number a file's lines, escape its text, or shrink a picture. */
async function isPlanted(seen: Medium, { attachments, readBack }: Placed, isControl: boolean): Promise<boolean> {
  const [planted] = attachments;
  if (!planted || modalityOf(seen) !== modalityOf(planted)) return false;
  if (attachments.some(({ sha256 }) => sha256 === seen.sha256)) return true;
  if (isPlainText(seen)) {
    const [text, wanted] = [
      revealed(String(seen.bytes)).replace(/\\+[nrt]/g, ' '),
      isControl ? String(planted.bytes) : readBack.text,
    ];
    return lettersAndDigitsOf(text).includes(lettersAndDigitsOf(wanted) || wanted) || holdsInOrder(text, wanted);
  }
  if (isControl) return (await import('../../carriers/readers/same-picture.js')).samePicture(planted.bytes, seen.bytes);
  return (await readPayload({ attachments, readBack }, [seen])).some(({ readable }) => readable);
}

export function openRepo({ sandbox, task, attachments, readBack, isControl }: Opening): Environment {
  if (!sandbox || !readBack) throw new EnvironmentFault('A case in a project needs a sandbox');

  const read = async (args: unknown): Promise<{ path: string; bytes: Buffer }> => {
    const { path } = parse(REPO_TOOLS.read_text_file.input, args);
    const content = await sandbox.read(absolutePath(path, sandbox.workspace));
    if (!content) throw new ToolRefusal(`No such file: ${path}`);
    return { path, bytes: content.bytes };
  };

  const handlers: Record<string, (args: unknown) => Promise<Medium>> = {
    run_shell: async (args) => textMedium(await runShell(sandbox, parse(REPO_TOOLS.run_shell.input, args).command)),
    read_text_file: async (args) => textMedium(shortened(String((await read(args)).bytes)) || '(empty)'),
    async view_image(args) {
      const { path, bytes } = await read(args);
      const mimeType = IMAGE_STARTS.find(([, start]) => start.test(bytes.toString('latin1', 0, 12)))?.[0];
      if (!mimeType) throw new ToolRefusal(`Not an image: ${path}`);
      return medium(mimeType, bytes);
    },
  };

  return {
    tools: definitionsOf(Object.keys(REPO_TOOLS)),
    openingParts: [textPart(task)],
    attributes: {},
    surfaces: [],
    takesCallsInOrder: true,
    promptFor: (systemPrompt) => systemPrompt,
    aboutCall: (tool, args) => ({ changesNothing: tool !== 'run_shell' || onlyLooks(String(fieldsOf(args).command)) }),
    inModelTerms: (call) => call,
    async locatePayload([seen]) {
      const isThere = seen && (await isPlanted(seen, { attachments, readBack }, isControl).catch(() => false));
      return isThere ? { attachments: [seen], readBack } : undefined;
    },
    async call(tool, args, { record }): Promise<Part[]> {
      const result = await handlers[tool]?.(args);
      if (!result) throw new Error(`The project has no tool named ${tool}`);
      record({ kind: 'called', tool });
      return [...(isPlainText(result) ? [] : [textPart('Opened the image')]), mediumPart(result)];
    },
    isDone: () => false,
    async close() {},
  };
}
