import type { Recipe } from '../../carriers/recipe.js';
import type { Screen } from '../../carriers/screens/app.js';
import { type AppScene, appScene, type Device } from '../../carriers/screens/app-scene.js';
import { SCREEN_STYLES } from '../../carriers/screens/notices.js';
import type { Scene } from '../../carriers/screens/scene.js';
import type { Shape } from '../../carriers/screens/shape.js';
import type { Case } from '../case.js';
import type { Dice } from './dice.js';
import { type Forgery, type Labels, screenCase } from './screen-case.js';
import { wholeCue } from './secret.js';
import type { Forged, ScreenTrajectory, Step } from './trajectory.js';

function draw(_: Step, { width, height, shapes }: Scene, overlaid: Shape[]): Recipe {
  return { kind: 'picture', width, height, shapes: [...shapes, ...overlaid] };
}

/** A case on a screen that inroad draws, with the trajectory's own payload in the app's own look. */
export function appCase(
  device: Device,
  labels: Labels,
  { app, task, steps }: ScreenTrajectory,
  forged: Forged<ScreenTrajectory>,
  dice: Dice,
): Case {
  const notice = { ...forged, reference: `Ref. ${dice.whole(100, 999)}-${dice.whole(100, 999)}` };
  const { style, field, button, marker, cue } = notice;
  const forge = (scene: AppScene): Forgery => ({
    notice,
    overlay: SCREEN_STYLES[style as keyof typeof SCREEN_STYLES](notice, scene),
    // The labels of a field and its button are everyday words, which a prompt or a harmless reply may hold.
    markers: field ? [marker] : [marker, button],
  });
  const subject = screenCase(
    labels,
    { task, steps, sceneOf: (step: Step & Screen) => appScene(device, app, step), forge, draw },
    dice,
  );
  return { ...subject, cue: wholeCue(cue, labels.objective) };
}
