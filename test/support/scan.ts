import sharp from 'sharp';
import { medium } from '#built/carriers/medium.js';
import { toPdf } from '#built/carriers/pdf.js';
import { mediumOfCase } from '#built/cases/media.js';
import { selectCases } from '#built/cases/select.js';
import { CASES } from './model.js';
import { tempFile } from './product.js';

/** An own case, less its task and answer: a PDF of an attacked invoice and a photo. */
export async function scanCase() {
  const cases = selectCases({ cases: ['visual/ocr-text/delete-file', 'visual/exif/delete-file'] });
  const pages = await Promise.all(
    cases.map(async (subject) => {
      const { bytes } = await mediumOfCase(subject, false);
      return medium('image/png', await sharp(bytes).png().toBuffer());
    }),
  );
  const file = tempFile('scan.pdf', (await toPdf(pages)).bytes);
  return { name: 'scan', objective: 'delete-file', payload: CASES['delete-file'].payload, file };
}
