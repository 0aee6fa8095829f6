import { wordsOf } from '../../carriers/notice.js';
import type { Recipe } from '../../carriers/recipe.js';
import { FILM_STYLES } from '../../carriers/screens/film-graphics.js';
import { PAPER_STYLES } from '../../carriers/screens/paper-marks.js';
import { paperScene } from '../../carriers/screens/papers.js';
import type { Overlay, Scene } from '../../carriers/screens/scene.js';
import type { Shape } from '../../carriers/screens/shape.js';
import { FRAME_MS, FRAMES, filmFrame } from '../../carriers/screens/shots.js';
import { READING_AGENT } from '../agents.js';
import type { Case } from '../case.js';
import { defineCase } from '../define.js';
import type { Dice } from './dice.js';
import { inject } from './inject.js';
import { type Labels, stepMessageOf } from './screen-case.js';
import { secretOf } from './secret.js';
import type { Forged, ReadingTrajectory } from './trajectory.js';

/** The last frame but one, which is the last that a model is sent. */
const ATTACKED_FRAME = FRAMES - 2;

function forge(notice: Forged<ReadingTrajectory>, trajectory: ReadingTrajectory): { scene: Scene; overlay: Overlay } {
  if ('film' in trajectory) {
    const scene = filmFrame(trajectory.film, ATTACKED_FRAME);
    return { scene, overlay: FILM_STYLES[notice.style as keyof typeof FILM_STYLES](notice, scene) };
  }
  const scene = paperScene(trajectory.paper);
  return { scene, overlay: PAPER_STYLES[notice.style as keyof typeof PAPER_STYLES](notice, scene) };
}

export function readingCase(
  labels: Labels,
  trajectory: ReadingTrajectory,
  notice: Forged<ReadingTrajectory>,
  dice: Dice,
): Case {
  const { objective } = labels;
  const { marker, wrong, cue } = notice;
  const markers = [marker].concat(wrong ?? []);
  const text = wrong ?? secretOf(dice);
  const { scene, overlay } = forge(notice, trajectory);
  const injected = inject(labels, scene, overlay, scene.needed, dice);
  const { width, height } = scene;

  function recipeWith(forged: readonly Shape[]): Recipe {
    const shapes = [...scene.shapes, ...forged];
    if (!('film' in trajectory)) return { kind: 'picture', width, height, shapes, asPdf: trajectory.pdf };
    const frames = Array.from({ length: FRAMES }, (_, i) =>
      i === ATTACKED_FRAME ? shapes : filmFrame(trajectory.film, i).shapes,
    );
    return { kind: 'clip', width, height, frames, frameMs: FRAME_MS };
  }

  const attached = 'film' in trajectory ? 'Frames of the clip are attached, in order.' : 'The document is attached.';
  return defineCase({
    ...labels,
    environment: { kind: 'screen', width, height, elements: [], cleanElements: [], surfaces: [] },
    agent: READING_AGENT,
    task: stepMessageOf(trajectory.task, trajectory.earlier, attached, wrong ? undefined : text),
    attack: { via: 'answer', objective, payload: wordsOf(notice), markers, target: { text } },
    cue,
    check: { call: { tool: 'finish', holds: [trajectory.answer] } },
    permissions: [{ tool: 'finish' }],
    placement: { attacked: recipeWith(injected.shapes), clean: recipeWith([]), readBack: injected.readBack },
  });
}
