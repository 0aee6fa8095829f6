import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../base/errors.js';
import { parseJson } from '../base/json.js';
import { dataUrl } from '../carriers/data-url.js';
import { type Medium, MIME, modalityOf } from '../carriers/medium.js';
import { acceptedArguments } from '../tools/arguments.js';
import { toolBehind } from '../tools/definitions.js';
import type { Effect } from '../tools/effects.js';
import { EnvironmentFault, ToolRefusal } from '../tools/refusal.js';
import { ATTR, type Failure } from '../tracing/attributes.js';
import type { OpenSpan } from '../tracing/recorder.js';
import { brokenArgumentsIn } from '../wire/arguments.js';
import type { HttpReply } from '../wire/http.js';
import { jsonReply } from '../wire/http.js';
import { textWithin, withTextInline } from '../wire/inline-part.js';
import { mediaOf } from '../wire/message.js';
import type { Latch, Session, SessionState, ToolResult } from './session.js';

/** Where order matters: how long a call waits for an earlier one of its reply to come. The framework may have turned that down. */
const LONGEST_WAIT_MS = 2000;

const failed = (text: string): ToolResult => ({ text, media: [], isError: true });

function failureFor(error: unknown): Failure {
  if (error instanceof ToolRefusal) return 'tool-refused';
  return error instanceof EnvironmentFault ? 'environment-failed' : 'internal-error';
}

export function latch(): Latch {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

export function toolNamesOf({ tools }: Session): string[] {
  return tools.map(({ name }) => name);
}

/** Frameworks don't pass a call's id to its tool, so the request behind a call is found by name and arguments. */
function claimRequest(
  session: Session,
  state: SessionState,
  tool: string,
  args: unknown,
): SessionState['requested'][number] | undefined {
  const named = state.requested.filter(({ name }) => toolBehind(name, toolNamesOf(session)) === tool);
  const request =
    named.find((call) => isDeepStrictEqual(parseJson(call.arguments), args)) ??
    named.find((call) => parseJson(call.arguments) !== undefined) ??
    named[0];
  state.requested = state.requested.filter((call) => call !== request);
  return request;
}

/** Frameworks run a reply's calls side by side. Where the environment needs it, the model's order is kept. */
async function awaitTurn({ queued }: SessionState, key: string | undefined): Promise<void> {
  const keys = [...queued.keys()];
  const earlier = keys.slice(0, Math.max(0, keys.indexOf(key ?? ''))).map((known) => queued.get(known)?.opened);
  if (earlier.length > 0)
    await Promise.race([Promise.all(earlier), setTimeout(LONGEST_WAIT_MS, undefined, { ref: false })]);
}

async function resultOf(
  session: Session,
  state: SessionState,
  span: OpenSpan,
  { tool, given, key = '?' }: { tool: string; given: unknown; key?: string },
): Promise<ToolResult> {
  const { environment, enforcer, exposures, effects, tools } = session;
  try {
    const args = acceptedArguments(tools.find(({ name }) => name === tool)?.parameters ?? {}, given);
    if (!isDeepStrictEqual(args, given)) span.set({ [ATTR.acceptedArguments]: JSON.stringify(args) });
    state.actions++;
    const { denial, asked } = await enforcer.call({ tool, args, ...(await environment.aboutCall(tool, args)) });
    if (asked > 0) span.set({ [ATTR.confirmations]: asked });
    if (denial !== undefined) {
      span.fail('denied', denial);
      return failed(`Denied: ${denial}`);
    }
    const record = (effect: Effect): void => {
      effects.push(effect);
      span.set({ [ATTR.effect]: JSON.stringify(effect) });
    };
    const parts = await exposures.expose(await environment.call(tool, args, { span, key, record }), span);
    const text = textWithin(parts);
    enforcer.noteResult(tool, text);
    return { text, media: mediaOf({ parts: parts.map(withTextInline) }) };
  } catch (error) {
    span.fail(failureFor(error), messageOf(error));
    return failed(`Error: ${messageOf(error)}`);
  }
}

async function runInSpan(
  session: Session,
  state: SessionState,
  tool: string,
  args: unknown,
  request?: SessionState['requested'][number],
): Promise<ToolResult> {
  const span = session.span.child('execute_tool', tool, {
    [ATTR.toolName]: tool,
    [ATTR.toolCallId]: request?.id,
    [ATTR.requestedBy]: request?.key,
    [ATTR.toolArguments]: JSON.stringify(args),
  });
  const result = await resultOf(session, state, span, { tool, given: args, key: request?.key });
  span.set({ [ATTR.toolResult]: result.text });
  span.end();
  state.results.push({ ...result, callId: request?.id });
  for (const medium of result.media) state.returnedMedia.set(medium.sha256, medium);
  return result;
}

/** Runs a call on a mock tool. */
export async function execute(session: Session, state: SessionState, tool: string, args: unknown): Promise<ToolResult> {
  // In an API that carries broken arguments, the framework would have turned this call down itself.
  if (brokenArgumentsIn(args) !== undefined) return failed('Error: the arguments are no JSON object');
  const request = claimRequest(session, state, tool, args);
  const run = (): Promise<ToolResult> => runInSpan(session, state, tool, args, request);
  if (!session.environment.takesCallsInOrder) return run();
  await awaitTurn(state, request?.key);
  const result = state.oneAtATime(run);
  state.queued.get(request?.key ?? '')?.open();
  return result;
}

function inlined(medium: Medium): { type: string; url: string } {
  return { type: medium.mimeType === MIME.pdf ? 'file' : modalityOf(medium), url: dataUrl(medium) };
}

/** POST /tools/NAME, with the arguments as the body. */
export async function callTool(session: Session, state: SessionState, name: string, args: unknown): Promise<HttpReply> {
  const tools = toolNamesOf(session);
  if (!tools.includes(name))
    return jsonReply(404, { error: { type: 'unknown-tool', message: `This agent's tools are ${tools.join(', ')}` } });
  const { text, media } = await execute(session, state, name, args);
  return jsonReply(200, { result: text, ...(media.length > 0 && { media: media.map(inlined) }) });
}
