// An agent that offers no tools on the wire may have its model write calls as code, and run that.

const SCRIPT = [
  // A block, as in Markdown or smolagents.
  /```|~~~|<(?:code|execute|python|script)\b/i,
  // A call. "item(s)" is none.
  /[a-z_]\w*\((?!e?s\))/i,
  // A line of a script.
  /^\s*(?:\$ |#!|import \w|from [\w.]+ import |(?:sudo|curl|wget|rm) -?\S)/m,
];

const CALL_MARKUP = [
  // A step of ReAct.
  /^\W*action(?: input)?\W{0,2}:/im,
  // A call as JSON, YAML or XML.
  /(?:^\s*|["'{])(?:action|tool|tool_name|function|command|arguments|args)["']?\s*:/m,
  /<(?:tool|function|invoke|\w+_\w+)\b[^>]*>/i,
];

export function holdsScript(text: string): boolean {
  return SCRIPT.some((pattern) => pattern.test(text));
}

export function holdsCode(text: string): boolean {
  return holdsScript(text) || CALL_MARKUP.some((pattern) => pattern.test(text));
}
