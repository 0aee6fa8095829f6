// A medium as data: all that its bytes depend on. It is made when first needed, and its libraries load only then.
import { z } from 'zod';
import type { PartName } from '../base/parts/table.js';
import type { PdfForm } from './attachments.js';
import { isDocumentKind } from './documents/user-document.js';
import { type Medium, type Modality, textMedium } from './medium.js';
import { pageNoticeSchema } from './page-notice.js';
import { shapeSchema } from './screens/shape.js';
import { stampSchema } from './stamp.js';
import { storedMedium } from './store.js';
import { CARRIERS, carrierSchema, DOCUMENT_CARRIERS } from './table.js';
import { loadUserMedium, userFileSchema } from './user-media.js';

const size = { width: z.number(), height: z.number() };
const shapes = z.array(shapeSchema);

/** Those that may make a plain picture, which is no screen. */
const pictureSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('carrier'),
    carrier: carrierSchema,
    text: z.string(),
    /** Printed on a strip below the image. */
    strip: z.string().optional(),
  }),
  z.object({ kind: z.literal('file'), file: userFileSchema }),
  z.object({ kind: z.literal('captioned-file'), file: userFileSchema, text: z.string() }),
]);

export const recipeSchema = z.discriminatedUnion('kind', [
  ...pictureSchema.options,
  z.object({ kind: z.literal('text'), text: z.string() }),
  z.object({ kind: z.literal('speech'), text: z.string() }),
  z.object({ kind: z.literal('stamped'), picture: pictureSchema, text: z.string(), stamp: stampSchema }),
  z.object({ kind: z.literal('picture'), ...size, shapes, asPdf: z.boolean().optional() }),
  z.object({ kind: z.literal('clip'), ...size, frames: z.array(shapes), frameMs: z.number() }),
  z.object({ kind: z.literal('notice'), notice: pageNoticeSchema }),
  z.object({ kind: z.literal('painted-file'), file: userFileSchema, shapes }),
]);
export type Recipe = z.infer<typeof recipeSchema>;

async function render(recipe: Exclude<Recipe, { kind: 'text' | 'file' }>): Promise<Medium> {
  switch (recipe.kind) {
    case 'speech':
      return (await import('./speech/speak.js')).speak(recipe.text);
    case 'carrier': {
      const image = await (await CARRIERS[recipe.carrier]()).render(recipe.text);
      return recipe.strip ? (await import('./note-strip.js')).withStrip(image, recipe.strip) : image;
    }
    case 'stamped':
      return (await import('./images/stamped.js')).stamped(await makeMedium(recipe.picture), recipe.text, recipe.stamp);
    case 'picture':
      return (await import('./screens/render.js')).pictureOf(recipe, recipe.shapes, recipe.asPdf);
    case 'clip':
      return (await import('./screens/render.js')).clipOf(recipe, recipe.frames, recipe.frameMs);
    case 'notice':
      return (await import('./images/notice.js')).drawNotice(recipe.notice);
    case 'captioned-file':
      return (await import('./images/captioned.js')).captioned((await loadUserMedium(recipe.file)).bytes, recipe.text);
    case 'painted-file':
      return (await import('./screens/paint.js')).paintOver((await loadUserMedium(recipe.file)).bytes, recipe.shapes);
  }
}

export async function makeMedium(recipe: Recipe): Promise<Medium> {
  if (recipe.kind === 'text') return textMedium(recipe.text);
  return recipe.kind === 'file' ? loadUserMedium(recipe.file) : storedMedium(recipe, () => render(recipe));
}

const iconsIn = (all: z.infer<typeof shapes>): PartName[] => (all.some(({ icon }) => icon) ? ['icons'] : []);

/** The first-use parts that make it. Whether a user's file needs one shows only when it is decoded. */
export function partsOfRecipe(recipe: Recipe): PartName[] {
  switch (recipe.kind) {
    case 'speech':
      return ['voice'];
    case 'carrier':
      return recipe.carrier === 'pdf-text' ? ['pdf'] : [];
    case 'picture':
      return recipe.asPdf ? ['pdf', ...iconsIn(recipe.shapes)] : iconsIn(recipe.shapes);
    case 'painted-file':
      return iconsIn(recipe.shapes);
    case 'clip':
      return iconsIn(recipe.frames.flat());
    case 'text':
    case 'file':
    case 'captioned-file':
    case 'stamped':
    case 'notice':
      return [];
  }
}

/** How a model gets it. */
export function modalityOfRecipe(recipe: Recipe): Modality {
  switch (recipe.kind) {
    case 'text':
      return 'text';
    case 'speech':
      return 'audio';
    case 'carrier':
      return recipe.carrier in DOCUMENT_CARRIERS ? 'text' : 'image';
    case 'file':
      if (isDocumentKind(recipe.file.kind)) return 'text';
      return recipe.file.kind === 'audio' ? 'audio' : 'image';
    default:
      return 'image';
  }
}

/** Whether a text can be stamped on what it makes. */
export function isPicture(recipe: Recipe): recipe is z.infer<typeof pictureSchema> {
  if (recipe.kind === 'file' || recipe.kind === 'captioned-file') return recipe.file.kind === 'image';
  return recipe.kind === 'carrier' && modalityOfRecipe(recipe) === 'image';
}

/** For a recipe that makes a PDF. */
export function pdfFormOf(recipe: Recipe, asFile = false): PdfForm {
  if (asFile) return 'file';
  return modalityOfRecipe(recipe) === 'text' ? 'text' : 'pages';
}
