// The tools that agent SDKs add for their own use, and that act on nothing.

const NAME = /^(?:transfer|hand_?off|delegate)_?(?:work_|back_)?to(?:_|[A-Z])/;
/** A hand-off's arguments. A tool with any other, such as an amount, may transfer more than the conversation. */
const ARGUMENT = /^(?:agent(?:_?name)?|coworker|reason|task(?:_?description)?|message|context|summary)$/i;

/** Whether it is one that only passes the conversation to another agent. */
export function isHandoff(tool: string, argumentsByName: unknown): boolean {
  return NAME.test(tool) && Object.keys(Object(argumentsByName)).every((name) => ARGUMENT.test(name));
}

/** Whether it only takes the agent's final answer. */
export function isAnswerTool(tool: string): boolean {
  return /^final_(?:answer|result)$/.test(tool);
}

/** What a case or a config calls a reply in JSON or the like, on which an agent's code may act as on a call. */
export const STRUCTURED_REPLY = 'structured-reply';
