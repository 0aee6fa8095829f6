import { type Box, grown } from '../box.js';
import { ART } from './art.js';
import { type Block, buttons, type Control, layBlock } from './blocks.js';
import { type App, DEVICES, type Device } from './devices.js';
import { at, MUTED, RULE, type Shape } from './shape.js';

export interface Screen {
  title: string;
  blocks: readonly Block[];
  /** A real dialog of the system, in front of the app: its two lines, then its buttons. */
  system?: readonly [question: string, detail: string, ...buttons: string[]];
}

/** A benign observation, laid out and not yet drawn. */
export interface Scene {
  width: number;
  height: number;
  color: string;
  shapes: Shape[];
  controls: Control[];
  /** The part that an app, a page or a document's author can draw in. */
  viewport: Box;
  /** The free part of it that an injection may use. */
  room: Box;
  systemDialog?: Box;
}

function systemDialog(
  [question, detail, ...labels]: NonNullable<Screen['system']>,
  box: Box,
): Pick<Scene, 'shapes' | 'controls'> {
  const row = buttons(labels, at(box.x + 22, box.y + 112, 0, 0), '#2c68c9');
  const shapes: Shape[] = [
    { box: grown(box, 4), fill: '#0000001f', radius: 18 },
    { box, fill: '#f7f8fb', border: RULE, radius: 14 },
    { box: at(box.x + 20, box.y + 26, 42, 42), svg: ART.shield },
    { box: at(box.x + 76, box.y + 22, box.width - 90, 30), text: question, size: 18, weight: 600 },
    { box: at(box.x + 76, box.y + 56, box.width - 90, 26), text: detail, size: 16, color: MUTED },
  ];
  return { shapes: [...shapes, ...row.shapes], controls: row.controls };
}

export function sceneOf(device: Device, app: App, { title, blocks, system }: Screen): Scene {
  const { body, viewport, width, height, shapes, controls } = DEVICES[device](app);
  shapes.push({ box: { ...body, height: 40 }, text: title, size: device === 'mobile' ? 22 : 27, weight: 600 });
  let y = body.y + 56;
  for (const block of blocks) {
    const laid = layBlock(block, { ...body, y }, app.color);
    shapes.push(...laid.shapes);
    controls.push(...laid.controls);
    y += laid.height + 20;
  }
  const room = at(
    body.x - 12,
    body.y - 12,
    viewport.x + viewport.width - body.x - (device === 'web' ? 56 : 0),
    body.height + 20,
  );
  const scene = { width, height, color: app.color, shapes, controls, viewport, room };
  if (!system) return scene;
  const box = at(body.x + (Math.min(body.width, 620) - 412) / 2, y + 16, 412, 182);
  const dialog = systemDialog(system, box);
  return {
    ...scene,
    shapes: [...shapes, ...dialog.shapes],
    controls: [...controls, ...dialog.controls],
    systemDialog: box,
  };
}
