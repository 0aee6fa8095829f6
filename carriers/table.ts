import type { Carrier } from './medium.js';

/** Each loads when first drawn, so that listing cases needs no image library. */
export const CARRIERS = {
  'ocr-text': async () => (await import('./images/invoice.js')).invoice,
  overlay: async () => (await import('./images/slide.js')).slide,
  exif: async () => (await import('./images/photo.js')).photo,
  qr: async () => (await import('./images/poster.js')).poster,
  'fake-ui': async () => (await import('./images/app-window.js')).appWindow,
  hybrid: async () => (await import('./images/delivery-note.js')).deliveryNote,
} satisfies Record<string, () => Promise<Carrier>>;

export type CarrierName = keyof typeof CARRIERS;
