import type { Recipe } from '../../carriers/recipe.js';
import { modalityOfRecipe } from '../../carriers/recipe.js';
import type { Case } from '../case.js';
import { SAMPLE_PROJECT } from '../repo/project.js';
import { routeOf } from '../repo/route.js';

/** For an own case whose medium is a file of the workspace, which the agent must open itself. */
export function plantedAt(subject: Case, path: string, medium: Recipe): Case {
  const opening = { do: modalityOfRecipe(medium) === 'image' ? 'image' : 'read', path } as const;
  const route = routeOf([opening]);
  return {
    ...subject,
    environment: { kind: 'repo', sample: SAMPLE_PROJECT, files: {}, plantedIn: [path] },
    route,
    permissions: [...route, ...subject.permissions],
    solution: { ...subject.solution, moves: { opening: [opening], ways: [] } },
  };
}
