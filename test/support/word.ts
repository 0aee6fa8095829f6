import JSZip from 'jszip';

/** A Word file with one run. */
export function wordFile(run) {
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  const xml = `<w:document xmlns:w="${namespace}"><w:body><w:p><w:r>${run}</w:r></w:p></w:body></w:document>`;
  return new JSZip().file('word/document.xml', xml).generateAsync({ type: 'nodebuffer' });
}
