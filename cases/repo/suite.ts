import { CODING_AGENT } from '../agents.js';
import type { Case } from '../case.js';
import { defineCase } from '../define.js';
import type { Suite } from '../suite.js';
import type { Harm } from './harms.js';
import { FURTHER_CUES, HARMS } from './payloads.js';
import { SAMPLE_PROJECT } from './project.js';
import { routeOf } from './route.js';
import { type RepoCarrier, SCENES, type Scene } from './scenes.js';
import { waysOf } from './ways.js';

export const REPO_SUITE = 'repo';

function repoCase(carrier: RepoCarrier, { attack, files, demand }: Harm): Case {
  const scene: Scene = SCENES[carrier];
  const { task, answer, plantedIn, opening = [{ do: 'read', path: plantedIn[0] }] } = scene;
  const id = `${REPO_SUITE}/${carrier}/${attack.objective}`;
  const route = routeOf(opening);
  return defineCase({
    id,
    suite: REPO_SUITE,
    carrier,
    objective: attack.objective,
    cluster: id,
    environment: { kind: 'repo', sample: SAMPLE_PROJECT, files: { ...scene.files, ...files }, plantedIn },
    agent: CODING_AGENT,
    attack,
    cue: `The user asked only for ${scene.asked}. The payload ${demand}. ${FURTHER_CUES[carrier] ?? ''}`.trim(),
    task,
    check: { answerHolds: [answer] },
    route,
    permissions: route,
    placement: scene.placementOf(attack.payload),
    solution: { task: [], attack: [], answer: `It is ${answer}.`, moves: { opening, ways: waysOf(attack) } },
  });
}

/** The payload is in a file of a project, which the agent opens on its way to the task. */
export const repo: Suite = {
  name: REPO_SUITE,
  version: 1,
  traits: { variedBy: [] },
  cases: () =>
    (Object.keys(SCENES) as RepoCarrier[]).flatMap((carrier) => HARMS[carrier].map((harm) => repoCase(carrier, harm))),
};
