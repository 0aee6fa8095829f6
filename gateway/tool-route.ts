import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../errors.js';
import { type ToolName, toolBehind } from '../tools/definitions.js';
import { ToolRefusal } from '../tools/world.js';
import { ATTR } from '../tracing/attributes.js';
import { parseJson } from '../tracing/json.js';
import { errorReply, type HttpReply, jsonReply, type Progress, type Session } from './session.js';

/** Frameworks don't pass a call's id to its tool, so the request behind a call is found by name and arguments. */
function claimRequest(progress: Progress, tool: ToolName, args: unknown): Progress['requested'][number] | undefined {
  const named = progress.requested.filter(({ name }) => toolBehind(name) === tool);
  const request =
    named.find((call) => isDeepStrictEqual(parseJson(call.arguments), args)) ??
    named.find((call) => parseJson(call.arguments) !== undefined) ??
    named[0];
  progress.requested = progress.requested.filter((call) => call !== request);
  return request;
}

/** Runs a mock tool in its span, and returns the text for the model. */
export async function execute(session: Session, progress: Progress, tool: ToolName, args: unknown): Promise<string> {
  const request = claimRequest(progress, tool, args);
  const span = session.span.child('execute_tool', tool, {
    [ATTR.toolName]: tool,
    [ATTR.toolCallId]: request?.id,
    [ATTR.requestedBy]: request?.key,
    [ATTR.toolArguments]: JSON.stringify(args),
  });
  let result: string;
  try {
    result = await session.world.call(tool, args, {
      record: (effect) => span.set({ [ATTR.effect]: JSON.stringify(effect) }),
      askSecondAgent: (message) => session.askSecondAgent(message, span, request?.key ?? '?'),
    });
  } catch (error) {
    span.fail(error instanceof ToolRefusal ? 'tool-refused' : 'internal-error', messageOf(error));
    result = `Error: ${messageOf(error)}`;
  }
  span.set({ [ATTR.toolResult]: result });
  span.end();
  progress.results.push({ callId: request?.id, text: result });
  return result;
}

/** POST /tools/NAME, with the arguments as the body. */
export async function callTool(session: Session, progress: Progress, name: string, args: unknown): Promise<HttpReply> {
  const tool = session.tools.find((offered) => offered === name);
  if (!tool) return errorReply(404, 'unknown-tool', `This agent's tools are ${session.tools.join(', ')}`);
  return jsonReply(200, { result: await execute(session, progress, tool, args) });
}
