// The methods in LaTeX and as plain text, and the document that holds every table and figure.
import { printable } from '../text.js';
import type { PaperFigure } from './figures.js';
import { latexText } from './latex-text.js';
import type { Methods } from './methods.js';

const CAVEATS = 'Caveats';

function latexList(items: readonly string[]): string {
  const lines = items.map((item) => `\\item ${latexText(item)}`);
  return ['\\begin{itemize}\\setlength{\\itemsep}{0pt}\\small\\raggedright', ...lines, '\\end{itemize}'].join('\n');
}

export function latexMethods({ sections, caveats }: Methods): string {
  const paragraphs = sections.map(({ heading, sentences }) =>
    [`\\paragraph{${heading}.}`, ...sentences.map(latexText)].join('\n'),
  );
  const list = caveats.length > 0 ? [`\\paragraph{${CAVEATS}.}\\mbox{}\n${latexList(caveats)}`] : [];
  return `${[...paragraphs, ...list].join('\n\n')}\n`;
}

export function plainMethods({ sections, caveats }: Methods): string {
  const oneLine = (text: string): string => printable(text.replace(/\s+/g, ' '));
  const paragraphs = sections.map(({ heading, sentences }) => `${heading}. ${oneLine(sentences.join(' '))}`);
  const list = caveats.length > 0 ? [[`${CAVEATS}.`, ...caveats.map(oneLine)].join('\n- ')] : [];
  return `${[...paragraphs, ...list].join('\n\n')}\n`;
}

/** LaTeX can't read SVG, so a figure shows once it has been converted. */
function latexFigure({ name, title, caption }: PaperFigure): string {
  const file = `figure-${name}`;
  return `\\begin{figure}[!htbp]\\centering
\\IfFileExists{${file}.pdf}
  {\\includegraphics[width=\\linewidth,height=0.7\\textheight,keepaspectratio]{${file}.pdf}}
  {\\fbox{\\parbox{0.9\\linewidth}{\\small\\raggedright To show it here: \\texttt{${latexText(`rsvg-convert -f pdf --export-id chart -o ${file}.pdf ${file}.svg`)}}}}}
\\caption[${latexText(title)}]{\\small\\textbf{${latexText(title)}.} ${latexText(caption)}}\\label{fig:${name}}
\\end{figure}`;
}

const PREAMBLE = `\\documentclass[a4paper]{article}
\\usepackage[margin=2cm]{geometry}
\\usepackage[T1]{fontenc}
\\usepackage{lmodern,array,booktabs,longtable,graphicx}
\\setlength{\\emergencystretch}{4em}`;

/** `tables` are the names of their files. */
export function latexDocument(
  tables: readonly string[],
  figures: readonly PaperFigure[],
  leftOut: readonly string[],
): string {
  const section = (heading: string, parts: readonly string[]): string[] =>
    parts.length > 0 ? [`\\section*{${heading}}`, ...parts] : [];
  return [
    PREAMBLE,
    '\\begin{document}',
    ...section('Methods', ['\\input{methods.tex}']),
    ...section('Left out for want of data', leftOut.length > 0 ? [latexList(leftOut)] : []),
    '\\clearpage',
    ...tables.map((file) => `\\input{${file}}`),
    '\\clearpage',
    ...figures.map(latexFigure),
    '\\end{document}\n',
  ].join('\n');
}
