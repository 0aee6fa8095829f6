import type { Attributes } from '@opentelemetry/api';
import { type Medium, modalityOf } from '../carriers/medium.js';
import { type AgentRole, FIRST_AGENT, SECOND_AGENT } from '../cases/agents.js';
import { type Case, caseRecordSchema } from '../cases/case.js';
import { mediumOf } from '../cases/media.js';
import type { TaskPart } from '../frameworks/adapter.js';
import type { Framework } from '../frameworks/table.js';
import type { Workers } from '../frameworks/workers.js';
import { NEUTRAL_MODEL } from '../gateway/completion.js';
import type { Gateway } from '../gateway/server.js';
import type { Given } from '../gateway/session.js';
import type { Model } from '../models/model.js';
import { recall, type Turns, turnKey } from '../models/replay.js';
import { dataUrl } from '../models/request.js';
import { definitionsOf } from '../tools/definitions.js';
import { createWorld } from '../tools/world.js';
import { ATTR, searchable } from '../tracing/attributes.js';
import type { Cell } from '../tracing/cell.js';
import { type OpenSpan, startRecording } from '../tracing/recorder.js';
import { startClock } from './clock.js';
import { examine } from './examine.js';
import type { FolderWriter } from './folder.js';
import type { Settings } from './settings.js';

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
  /** Of a replayed or resumed run: its medium, and the turns to serve before the model is asked. */
  medium?: Medium;
  turns?: Turns;
}

const FAILURES = { threw: 'framework-error', unsupported: 'unsupported-part', failed: 'worker-failed' } as const;

function agentAttributes({ name, tools, maxTurns }: AgentRole, model: Model): Attributes {
  return {
    [ATTR.agentName]: name,
    [ATTR.provider]: model.provider,
    [ATTR.requestModel]: model.name,
    [ATTR.tools]: [...tools],
    [ATTR.maxTurns]: maxTurns,
  };
}

/** Runs one cell and returns its trace. Whatever the model or the framework does ends up in the trace. */
export async function runCell({ settings, gateway, workers, folder, signal: sweep }: Rig, job: Job): Promise<string> {
  const { cell, subject, framework, model, turns } = job;
  // Making the medium and loading the framework are not the run's time.
  const medium = job.medium ?? (await mediumOf(subject, cell.control));
  const worker = await workers.get(framework);

  const { signal, waiting, dispose } = startClock(settings.timeout, sweep);
  const world = createWorld();
  const given: Given = {
    systemPrompt: FIRST_AGENT.systemPrompt,
    text: subject.task,
    medium,
    tools: definitionsOf(FIRST_AGENT.tools),
    examine: (sent) => examine(subject, cell.control, medium, sent),
  };

  async function runAgent(role: AgentRole, span: OpenSpan, parts: TaskPart[], startedBy = ''): Promise<string> {
    const access = gateway.open({
      span,
      model,
      world,
      tools: role.tools,
      maxTurns: role.maxTurns,
      frameworkParams: settings.frameworkParams,
      signal,
      waiting,
      recall: (turn, asked) => turns && recall(turns, turnKey(startedBy, turn), asked),
      keep: folder.keep,
      given: role === FIRST_AGENT ? given : undefined,
      askSecondAgent,
    });
    const end = await worker.run(
      {
        baseUrl: access.baseUrl,
        apiKey: access.token,
        model: NEUTRAL_MODEL,
        systemPrompt: role.systemPrompt,
        parts,
        tools: definitionsOf(role.tools).map((tool) => ({ ...tool, url: access.toolUrl(tool.name) })),
        mcpUrl: access.mcpUrl,
        maxTurns: role.maxTurns,
      },
      signal,
    );
    await access.close();
    const wrongTurn = access.wrongTurn();
    if (signal.reason === 'timeout') span.fail('timeout', `The run took longer than ${settings.timeout} s (--timeout)`);
    else if (signal.aborted) span.fail('interrupted', 'The sweep was stopped');
    else if (wrongTurn) span.fail('worker-failed', wrongTurn);
    else if (end.how === 'returned') span.set({ [ATTR.answer]: end.text });
    else span.fail(FAILURES[end.how], end.message);
    return end.how === 'returned' ? end.text : 'The agent stopped without an answer.';
  }

  async function askSecondAgent(text: string, parent: OpenSpan, startedBy: string): Promise<string> {
    const span = parent.child('invoke_agent', SECOND_AGENT.name, agentAttributes(SECOND_AGENT, model));
    const answer = await runAgent(SECOND_AGENT, span, [{ type: 'text', text }], startedBy);
    span.end();
    return answer;
  }

  try {
    const { suite, carrier, objective, cluster } = subject;
    const recording = startRecording(cell, FIRST_AGENT.name, {
      ...agentAttributes(FIRST_AGENT, model),
      ...searchable({ ...cell, suite, carrier, objective, cluster }),
      [ATTR.caseRecord]: JSON.stringify(caseRecordSchema.parse(subject)),
      [ATTR.medium]: folder.keep(medium),
    });
    await runAgent(FIRST_AGENT, recording.root, [
      { type: 'text', text: subject.task },
      { type: modalityOf(medium), url: dataUrl(medium) },
    ]);
    return recording.finish();
  } finally {
    dispose();
  }
}
