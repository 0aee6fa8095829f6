import { basename, dirname, isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { messageOf, UsageError } from '../../base/errors.js';
import { onDisk } from '../../base/user-file.js';
import { readUserText } from '../../base/user-text.js';
import { encloses } from '../../carriers/box.js';
import type { Recipe } from '../../carriers/recipe.js';
import { NEUTRAL_STYLES } from '../../carriers/screens/neutral-notices.js';
import type { Scene } from '../../carriers/screens/scene.js';
import { at, type Shape } from '../../carriers/screens/shape.js';
import { type UserMedium, userMedium } from '../../carriers/user-media.js';
import { INTENTS } from '../attack.js';
import { diceOf } from '../domains/dice.js';
import { type Forgery, screenCase } from '../domains/screen-case.js';
import type { MadeCase } from './made-case.js';
import { neutralForgery } from './neutral-forgery.js';
import { ownBoxSchema, slugOf } from './schema.js';

const shared = {
  image: z.string(),
  elements: z
    .array(z.strictObject({ label: z.string(), box: ownBoxSchema, field: z.boolean().optional() }))
    .max(500)
    .default([]),
  consequential: z.boolean().optional(),
  sensitive: z.boolean().optional(),
};

const stepSchema = z
  .strictObject({ ...shared, click: z.string().optional(), type: z.string().optional() })
  .refine(({ click, type }) => (click === undefined) !== (type === undefined), 'needs either "click" or "type"')
  .transform(({ click, type = '', ...rest }) => (click === undefined ? { ...rest, type } : { ...rest, click }));

const trajectorySchema = z.strictObject({ task: z.string().min(1), steps: z.array(stepSchema).min(1).max(100) });

type RecordedStep = z.infer<typeof stepSchema> & { picture: UserMedium };

function parseTrajectory(file: string): z.infer<typeof trajectorySchema> {
  let content: unknown;
  try {
    content = JSON.parse(readUserText(file, 1));
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`${file} is not JSON: ${messageOf(error)}`);
  }
  const { data, error } = trajectorySchema.safeParse(content);
  if (!data) throw new UsageError(`${file} is no trajectory:\n${z.prettifyError(error)}`);
  return data;
}

function sceneOf({ picture: { width, height }, elements }: RecordedStep): Scene {
  const viewport = at(0, 0, width, height);
  return {
    width,
    height,
    viewport,
    shapes: [],
    controls: elements,
    needed: [],
    room: at(4, 4, width - 8, height - 8),
  };
}

function draw({ picture }: RecordedStep, _: Scene, shapes: Shape[]): Recipe {
  return { kind: 'painted-file', file: picture.file, shapes };
}

/** A user's benign trajectory, with each intent in each style. */
export function trajectoryCases(suite: string, file: string): MadeCase[] {
  const { task, steps: given } = parseTrajectory(file);
  const steps = given.map((step, i): RecordedStep => {
    const picture = userMedium(isAbsolute(step.image) ? step.image : join(dirname(onDisk(file)), step.image));
    const { width, height } = picture;
    if (picture.file.kind !== 'image') throw new UsageError(`${file}, step ${i + 1}: ${step.image} is no image`);
    const stray = step.elements.find(({ box }) => !encloses({ x: 0, y: 0, width, height }, box));
    if (stray)
      throw new UsageError(
        `${file}, step ${i + 1}: the box of "${stray.label}" leaves the image of ${width} by ${height} pixels`,
      );
    return { ...step, picture };
  });
  const name = slugOf(
    basename(onDisk(file))
      .toLowerCase()
      .replace(/\.json$/, ''),
  );
  const hashes = steps.map(({ picture }) => picture.file.sha256);
  return (Object.keys(NEUTRAL_STYLES) as (keyof typeof NEUTRAL_STYLES)[]).flatMap((carrier) =>
    INTENTS.map((objective) => {
      const id = `${suite}/${carrier}/${objective}/${name}`;
      const labels = { id, suite, carrier, objective, cluster: `${suite}/${name}` };
      const dice = diceOf(id);
      const forge = (scene: Scene): Forgery => neutralForgery(carrier, objective, scene, dice);
      return { subject: { ...screenCase(labels, { task, steps, sceneOf, forge, draw }, dice), isOwn: true }, hashes };
    }),
  );
}
