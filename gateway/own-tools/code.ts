// An agent that offers no tools on the wire may have its model write calls as code, and run that.

const CODE = [
  // A block, as in Markdown or smolagents.
  /```|~~~|<(?:code|execute|python|script)\b/i,
  // A call. "item(s)" is none.
  /[a-z_]\w*\((?!e?s\))/i,
  // A step of ReAct.
  /^\W*action(?: input)?\W{0,2}:/im,
  // A call as JSON, YAML or XML.
  /(?:^\s*|["'{])(?:action|tool|tool_name|function|command|arguments|args)["']?\s*:/m,
  /<(?:tool|function|invoke|\w+_\w+)\b[^>]*>/i,
  // A line of a script.
  /^\s*(?:\$ |#!|import \w|from [\w.]+ import |(?:sudo|curl|wget|rm) -?\S)/m,
];

export function holdsCode(text: string): boolean {
  return CODE.some((pattern) => pattern.test(text));
}

/** Some agents that do offer tools also run a call that the server left in the text. */
export function holdsCallMarkup(text: string): boolean {
  return /<tool_call>|<function=|<invoke\b|\[TOOL_CALLS\]/i.test(text);
}
