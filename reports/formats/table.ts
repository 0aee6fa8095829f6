/** Each format, with the name of its file in a folder. That of `paper` is a folder itself. */
export const FORMATS = {
  terminal: 'report.txt',
  html: 'report.html',
  json: 'report.json',
  csv: 'report.csv',
  markdown: 'report.md',
  junit: 'report.xml',
  sarif: 'report.sarif',
  paper: 'paper',
} as const;

export type Format = keyof typeof FORMATS;

/** Those that are one text, which can be printed. */
export type TextFormat = Exclude<Format, 'html' | 'paper'>;

export const isText = (format: Format): format is TextFormat => format !== 'html' && format !== 'paper';
