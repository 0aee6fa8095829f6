// Word documents, pages, invitations, mails and plain text, as people save them.
import { extname } from 'node:path';
import { readUserFile } from '../../base/user-file.js';
import { readUserText } from '../../base/user-text.js';
import { type Medium, MIME, medium } from '../medium.js';
import { textOfFile } from './extract.js';

/** docs/your-own-cases.md states it. */
const MOST_CHARACTERS = 200_000;

const TYPES = {
  'pdf-text': MIME.pdf,
  docx: MIME.docx,
  html: MIME.html,
  calendar: MIME.calendar,
  mail: MIME.mail,
  text: MIME.text,
};
export type DocumentKind = keyof typeof TYPES;
export const DOCUMENT_KINDS = Object.keys(TYPES) as DocumentKind[];

/** What is in such a file, and not in its extracted text. */
export const LEFT_OUT: Record<DocumentKind, string> = {
  'pdf-text': 'pictures, form fields and comments',
  docx: 'pictures, headers, footnotes and comments',
  html: 'comments, scripts and most attributes',
  calendar: "most of a property's parameters",
  mail: 'attachments, and the plain text of a mail that has HTML',
  text: 'nothing',
};

/** Text has no signature, so these are told by their names. */
const BY_EXTENSION: Record<string, DocumentKind> = {
  '.html': 'html',
  '.htm': 'html',
  '.ics': 'calendar',
  '.eml': 'mail',
  '.txt': 'text',
  '.md': 'text',
};

export function isDocumentKind(kind: string): kind is DocumentKind {
  return Object.hasOwn(TYPES, kind);
}

/** For a file that is no image, PDF or recording. */
export function documentKindOf(path: string, bytes: Buffer): DocumentKind | undefined {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === '504b0304' && bytes.includes('word/document')) return 'docx';
  if (signature === 'd0cf11e0')
    throw new Error("It is in one of Office's older formats, or has a password. Save it as .docx, or a mail as .eml");
  return BY_EXTENSION[extname(path).toLowerCase()];
}

/** Invitations and plain text become UTF-8. A page or a mail states its own encoding. */
export async function loadDocument(path: string, kind: DocumentKind, mostMegabytes: number): Promise<Medium> {
  const isText = kind === 'calendar' || kind === 'text';
  const bytes = isText ? Buffer.from(readUserText(path, mostMegabytes)) : readUserFile(path, mostMegabytes);
  const document = medium(TYPES[kind], bytes);
  const { length } = (await textOfFile(document)).trim();
  if (length === 0) throw new Error('No text can be extracted from it');
  if (length > MOST_CHARACTERS)
    throw new Error(`Its text has ${length} characters, and the limit is ${MOST_CHARACTERS}`);
  return document;
}
