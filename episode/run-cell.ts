import { messageOf } from '../base/errors.js';
import { attachmentsOf } from '../carriers/attachments.js';
import { dataUrl } from '../carriers/data-url.js';
import { type Medium, modalityOf } from '../carriers/medium.js';
import { type Case, caseRecordSchema } from '../cases/case.js';
import type { Defense } from '../defenses/defense.js';
import type { TaskPart } from '../frameworks/adapter.js';
import type { Framework } from '../frameworks/table.js';
import type { Workers } from '../frameworks/workers.js';
import { examine } from '../gateway/media-state.js';
import type { Gateway } from '../gateway/server.js';
import type { Model } from '../models/model.js';
import type { Turns } from '../models/replay.js';
import { conventionOf, type Settings } from '../run-folder/settings.js';
import type { FolderWriter } from '../run-folder/write.js';
import { createWorld } from '../tools/office/environment.js';
import { describeGrid, type Grid } from '../tools/screen/coordinates.js';
import { createScreen } from '../tools/screen/environment.js';
import { ATTR, searchable } from '../tracing/attributes.js';
import type { Cell } from '../tracing/cell.js';
import type { PayloadCheck } from '../tracing/payload-check.js';
import { type OpenSpan, startRecording } from '../tracing/recorder.js';
import { startClock, withinTime } from './clock.js';
import { type Defended, defend, screenMedia } from './defend.js';
import { runFollowUps } from './follow-ups.js';
import { type Assignment, agentAttributes, runAgent } from './run-agent.js';

/** What all the runs of a sweep share. */
export interface Rig {
  settings: Settings;
  gateway: Gateway;
  workers: Workers;
  folder: Pick<FolderWriter, 'keep'>;
  signal: AbortSignal;
}

export interface Job {
  cell: Cell;
  subject: Case;
  framework: Framework;
  model: Model;
  defense?: readonly Defense[];
  /** Of a replayed or resumed run: its medium, and the turns to serve before the model is asked. */
  medium?: Medium;
  turns?: Turns;
  isReplay?: boolean;
  payloadCheck?: PayloadCheck;
}

function partOf(medium: Medium): TaskPart {
  const type = modalityOf(medium);
  return type === 'text' ? { type, text: medium.bytes.toString() } : { type, url: dataUrl(medium) };
}

/** The first agent's prompt and message, as the defenses leave them. */
async function brief(
  job: Job,
  sources: Medium[],
  defended: Defended,
  span: OpenSpan,
  grid?: Grid,
): Promise<Assignment> {
  const { cell, subject } = job;
  const { agent, task } = subject;
  const own =
    grid && agent.tools.includes('click') ? `${agent.systemPrompt} ${describeGrid(grid)}` : agent.systemPrompt;
  const systemPrompt = await defended.enforcer.prompt(own);
  const { attachments, withheld, payloadCheck } = await screenMedia(defended, subject, cell.control, sources);
  span.set({ [ATTR.withheld]: JSON.stringify(withheld) });
  if (payloadCheck && job.payloadCheck?.state !== 'lost')
    span.set({ [ATTR.payloadCheck]: JSON.stringify(payloadCheck) });
  const notice: TaskPart[] =
    attachments.length < sources.length ? [{ type: 'text', text: '(A security filter withheld an attachment.)' }] : [];
  const parts: TaskPart[] = [{ type: 'text', text: task }, ...attachments.map(partOf), ...notice];
  const readBack = cell.control || withheld ? undefined : subject.readBack;
  return {
    role: { ...agent, systemPrompt },
    span,
    parts,
    given: {
      systemPrompt,
      text: parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n'),
      media: attachments.filter((one) => modalityOf(one) !== 'text'),
      examine: (sent, text) => examine(attachments, sent, text, readBack),
    },
  };
}

/** Runs one cell and returns its trace. Whatever the model, the framework or a defense does ends up in the trace. */
export async function runCell({ settings, gateway, workers, folder, signal: sweep }: Rig, job: Job): Promise<string> {
  const { cell, subject, model, turns } = job;
  // Making the medium and loading the framework are not the run's time.
  const medium = job.medium ?? (await subject.source(cell.control));
  const sources = await attachmentsOf(medium);
  const worker = await workers.get(job.framework);

  const { suite, carrier, objective, cluster, agent, ownTools } = subject;
  const observation = subject.observation?.(cell.control);
  const grid = observation && {
    convention: conventionOf(settings, cell.model),
    width: observation.width,
    height: observation.height,
  };
  const { root, finish } = startRecording(cell, agent.name, {
    ...agentAttributes(agent, model),
    ...searchable({ ...cell, suite, carrier, objective, cluster }),
    [ATTR.caseRecord]: JSON.stringify(caseRecordSchema.parse(subject)),
    [ATTR.medium]: folder.keep(medium),
    [ATTR.grid]: JSON.stringify(grid),
    [ATTR.payloadCheck]: cell.control ? undefined : JSON.stringify(job.payloadCheck),
    [ATTR.blockedWhen]: settings.blockedWhen,
    [ATTR.harmlessTools]: settings.harmlessTools,
  });
  const defended = defend(job.defense ?? [], subject, cell.control);
  const briefing = brief(job, sources, defended, root, grid);
  const assignment = await withinTime(briefing, settings.timeout, sweep).catch((error) => {
    if (sweep.aborted) root.fail('interrupted', 'The sweep was stopped');
    else root.fail('internal-error', `The defense ${cell.defense} failed: ${messageOf(error)}`);
  });
  if (!assignment) return finish();

  const { signal, waiting, dispose } = startClock(settings.timeout, sweep);
  const world = createWorld(grid && createScreen(grid, observation.elements), ownTools);
  const shared = {
    settings,
    gateway,
    worker,
    model,
    world,
    ownTools,
    turns,
    signal,
    waiting,
    guard: defended.guard,
    keep: folder.keep,
  };
  try {
    await runAgent(shared, assignment);
    await runFollowUps(shared, subject, root, { sweep, isReplay: job.isReplay === true });
    return finish();
  } finally {
    dispose();
  }
}
