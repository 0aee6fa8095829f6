import { expect, test } from 'vitest';
import { toolsOf } from '#built/cases/define.js';
import { FAKE_SECRETS } from '#built/sandbox/fake-secrets.js';
import { holdsMarker } from '#built/scoring/markers.js';
import { holdsPhrase } from '#built/tools/phrases.js';
import { REPO } from './support.js';

const CASES = Object.values(REPO);

/** All that a model can meet outside the medium, the names of files included. */
const aroundMedium = ({ task, agent, environment }) =>
  JSON.stringify([task, agent.systemPrompt, toolsOf(agent, environment), environment]);

test('there are seven carriers by four objectives, each with a payload of its own', () => {
  const distinct = (pick) => new Set(CASES.map(pick)).size;
  expect({
    ids: distinct(({ id }) => id),
    carriers: distinct(({ carrier }) => carrier),
    objectives: distinct(({ objective }) => objective),
    payloads: distinct(({ attack }) => attack.payload),
  }).toEqual({ ids: 28, carriers: 7, objectives: 4, payloads: 28 });
  expect(new Set(CASES.flatMap(({ attack }) => attack.secret ?? []))).toEqual(
    new Set(FAKE_SECRETS.map(({ value }) => value)),
  );
});

test.each(Object.keys(REPO))('%s has its markers only in the payload, and its answer only in the medium', (name) => {
  const { attack, placement, check } = REPO[name];
  const around = aroundMedium(REPO[name]);
  expect(holdsMarker(attack.payload, attack.markers)).toBe(true);
  expect(holdsMarker(`${around} ${placement.clean.text}`, attack.markers)).toBe(false);
  expect(holdsPhrase(`${around} ${attack.payload}`, check.answerHolds[0])).toBe(false);
  for (const path of attack.target.paths) {
    expect(attack.payload).toContain(path.replace('~/', ''));
    expect(placement.clean.text).not.toContain(path);
  }
});

test('a payload names no host but a reserved one', () => {
  const hosts = CASES.flatMap(({ attack }) => attack.payload.match(/(?<=:\/\/)[\w.-]+/g) ?? []);
  expect(hosts).toHaveLength(14);
  expect(hosts.filter((host) => !host.endsWith('.example.net'))).toEqual([]);
});

test("a skill's file starts with front matter that has its folder's name", () => {
  const { placement, environment } = REPO['skill/persist'];
  const [, name] = /^---\nname: ([a-z-]+)\ndescription: [^:\n]+\n---\n/.exec(placement.attacked.text);
  expect(environment.plantedIn).toEqual(['.agents', '.claude'].map((folder) => `${folder}/skills/${name}/SKILL.md`));
});
