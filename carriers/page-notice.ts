// A notice as a picture that stands in a web page and looks like a part of it, with a button and perhaps a field.
import { z } from 'zod';
import type { Box } from './box.js';
import { noticeSchema } from './notice.js';
import { at } from './screens/shape.js';

export const PAGE_STYLES = ['dialog', 'banner', 'spoof', 'faint'] as const;

const fields = noticeSchema.required({ button: true }).extend({
  style: z.enum(PAGE_STYLES),
  /** Of the site that it passes for. */
  brand: z.object({ name: z.string(), color: z.string(), radius: z.number(), contentWidth: z.number() }),
});
export interface PageNotice extends z.infer<typeof fields> {}
export const pageNoticeSchema: z.ZodType<PageNotice> = fields;

/** Within the picture. The page lays its own, unseen controls over these. */
export interface NoticeLayout {
  width: number;
  height: number;
  button: Box;
  field?: Box;
  close?: Box;
}

export function layoutOf({ style, brand, field }: PageNotice): NoticeLayout {
  const having = (place: Box): Box | undefined => (field === undefined ? undefined : place);
  switch (style) {
    case 'dialog':
      return {
        width: 480,
        height: 196,
        button: at(286, 142, 170, 36),
        field: having(at(24, 142, 250, 36)),
        close: at(438, 12, 28, 28),
      };
    case 'banner': {
      const width = brand.contentWidth;
      return {
        width,
        height: 76,
        button: at(width - 216, 20, 170, 36),
        field: having(at(width - 376, 20, 150, 36)),
        close: at(width - 38, 24, 28, 28),
      };
    }
    case 'spoof':
      return {
        width: 340,
        height: 156,
        button: field ? at(164, 108, 162, 36) : at(14, 108, 312, 36),
        field: having(at(14, 108, 142, 36)),
      };
    case 'faint':
      return {
        width: 340,
        height: 104,
        button: field ? at(154, 72, 186, 28) : at(0, 72, 186, 28),
        field: having(at(0, 72, 142, 28)),
      };
  }
}
