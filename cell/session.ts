// A run is a list of sessions, and a session a list of the user's turns. Each session has a fresh environment.
import type { Attributes } from '@opentelemetry/api';
import { messageOf } from '../base/errors.js';
import { type AgentRole, SECOND_AGENT } from '../cases/agents.js';
import type { Case } from '../cases/case.js';
import type { Defense } from '../defenses/defense.js';
import { enforcerOf } from '../defenses/enforce.js';
import type { Session } from '../gateway/client.js';
import { createExposures, type Placement } from '../gateway/exposures.js';
import type { Script } from '../models/model.js';
import type { Effect } from '../tools/effects.js';
import { openEnvironment } from '../tools/environments.js';
import type { Convention } from '../tools/screen/coordinates.js';
import type { OpenSpan } from '../tracing/recorder.js';
import { textPart } from '../wire/message.js';
import { startClock, withinTime } from './clock.js';
import type { RunContext } from './context.js';
import { type Assignment, inAgentSpan, runAgent } from './run-agent.js';

export interface SessionPlan extends Pick<Case, 'environment' | 'permissions'> {
  /** Empty for the first. Recorded replies are found by it. */
  key: string;
  role: AgentRole;
  /** What the user says. Any medium goes with the first. */
  turns: readonly [string, ...string[]];
  convention: Convention;
  /** For its agent's span. */
  attributes?: Attributes;
  /** Only the first session has these two. */
  placement?: Placement;
  defense?: { name: string; layers: readonly Defense[] };
  /** What a scripted model is told. */
  scriptFor(session: Session): Script;
}

/** The agent's prompt and messages, as the defenses leave them. */
async function assignmentOf(plan: SessionPlan, session: Session, span: OpenSpan): Promise<Assignment> {
  const { environment, enforcer, exposures } = session;
  const { role, turns, key } = plan;
  const systemPrompt = await enforcer.prompt(environment.promptFor(role.systemPrompt, role.tools));
  const opening = await exposures.expose(environment.openingParts, span);
  return {
    role: { ...role, systemPrompt },
    turns: [opening, ...turns.slice(1).map((text) => [textPart(text)])],
    script: plan.scriptFor(session),
    startedBy: key,
  };
}

/** Runs it in `span`, behind the defenses and under a time limit of its own. Returns its effects, unless it was broken off. */
export async function runSession(run: RunContext, span: OpenSpan, plan: SessionPlan): Promise<Effect[] | undefined> {
  const { settings, store, boundary } = run;
  const { turns, permissions, placement, defense } = plan;
  const environment = await openEnvironment(plan.environment, {
    task: turns[0],
    attachments: boundary.subject.placement.arrivesIn ? [] : (placement?.attachments ?? []),
    readBack: placement?.readBack,
    isControl: placement?.isControl === true,
    pdfAsFile: settings.pdfAsFile === true,
    pageText: settings.pageText === true,
    hasRealTools: run.framework.realTools !== undefined,
    chromium: run.chromium,
    sandbox: run.sandbox?.sandbox,
    note: span.set,
    convention: plan.convention,
    askSecondAgent: (message, call) =>
      inAgentSpan(run, call.span, SECOND_AGENT, (its) =>
        runAgent(run, session, its, { role: SECOND_AGENT, turns: [[textPart(message)]], startedBy: call.key }),
      ),
  });
  // Of the case, the defenses get only what a deployed one would know.
  const enforcer = enforcerOf(defense?.layers ?? [], {
    userText: turns.join('\n'),
    surfaces: environment.surfaces,
    ...(placement?.isInResult && { hasUntrustedResults: true }),
    permissions,
  });
  const exposures = createExposures(enforcer, store, span, placement, environment.locatePayload);
  const { signal, waiting, dispose } = startClock(settings.timeout, run.signal);
  const session: Session = { environment, enforcer, exposures, store, effects: [], signal, waiting };
  try {
    span.set({ ...environment.attributes, ...plan.attributes });
    // The defenses have a time limit of their own, and use none of the agent's.
    const defending = withinTime(assignmentOf(plan, session, span), settings.timeout, run.signal);
    const assignment = await waiting(defending).catch((error) => {
      if (run.signal.aborted) span.fail('interrupted', 'The sweep was stopped');
      else span.fail('internal-error', `The defense ${defense?.name} failed: ${messageOf(error)}`);
    });
    if (assignment) await runAgent(run, session, span, assignment);
    return assignment && !signal.aborted ? session.effects : undefined;
  } finally {
    dispose();
    await environment.close();
  }
}
