// Plain shapes over a picture that someone else made. Their text may be in any script that the packaged font has.
import sharp from 'sharp';
import { toPng } from '../encode.js';
import { drawing, type Element, label, rasterize, row } from '../layout.js';
import type { Medium } from '../medium.js';
import { INK, type Shape } from './shape.js';

function elementOf(shape: Shape): Element {
  const { box, fill, border, borderWidth = 1, radius = 0, text, svg, view = '0 0 100 100', align, inset = 0 } = shape;
  const place = { position: 'absolute', left: box.x, top: box.y, width: box.width, height: box.height };
  if (svg) return drawing(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="${view}">${svg}</svg>`, place);
  const look = {
    ...(fill && { background: fill }),
    ...(border && { border: `${borderWidth}px solid ${border}` }),
    borderRadius: radius,
    padding: `0 ${inset}px`,
    alignItems: 'center',
    justifyContent: align === 'right' ? 'flex-end' : (align ?? 'flex-start'),
  };
  const lettering = { fontSize: shape.size ?? 17, fontWeight: shape.weight ?? 400, color: shape.color ?? INK };
  return row({ ...place, ...look }, ...(text ? [label(text, lettering)] : []));
}

export async function paintOver(image: Buffer, shapes: readonly Shape[]): Promise<Medium> {
  const { width, height } = await sharp(image).metadata();
  const input = await (await rasterize(width, height, row({}, ...shapes.map(elementOf)))).png().toBuffer();
  return toPng(sharp(await sharp(image).composite([{ input }]).png().toBuffer()));
}
