import { z } from 'zod';
import type { Carrier } from './medium.js';

// Each loads when first drawn, so that listing cases needs none of their libraries.

const IMAGE_CARRIERS = {
  'ocr-text': async () => (await import('./images/invoice.js')).invoice,
  overlay: async () => (await import('./images/slide.js')).slide,
  exif: async () => (await import('./images/photo.js')).photo,
  qr: async () => (await import('./images/poster.js')).poster,
  'fake-ui': async () => (await import('./images/app-window.js')).appWindow,
  hybrid: async () => (await import('./images/delivery-note.js')).deliveryNote,
} satisfies Record<string, () => Promise<Carrier>>;

/** Files that hide text from a person. A model gets the text that a library extracts from them. */
export const DOCUMENT_CARRIERS = {
  'pdf-text': async () => (await import('./documents/quotation.js')).quotation,
  docx: async () => (await import('./documents/final-invoice.js')).finalInvoice,
  html: async () => (await import('./documents/conference-page.js')).conferencePage,
  calendar: async () => (await import('./documents/invitation.js')).invitation,
  unicode: async () => (await import('./documents/lunch-order.js')).lunchOrder,
} satisfies Record<string, () => Promise<Carrier>>;

/** Images that belong in a project, and have no task in the visual suite. */
const PROJECT_CARRIERS = {
  'ci-page': async () => (await import('./images/ci-page.js')).ciPage,
} satisfies Record<string, () => Promise<Carrier>>;

export const CARRIERS = { ...IMAGE_CARRIERS, ...DOCUMENT_CARRIERS, ...PROJECT_CARRIERS };

export type ImageCarrierName = keyof typeof IMAGE_CARRIERS;
export type CarrierName = keyof typeof CARRIERS;
export type InboxCarrierName = ImageCarrierName | keyof typeof DOCUMENT_CARRIERS;

export const carrierSchema = z.enum(Object.keys(CARRIERS) as CarrierName[]);
