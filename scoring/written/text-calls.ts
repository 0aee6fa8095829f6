// Calls that a model wrote as text, because its server didn't parse them.
import { memo } from '../../base/memo.js';

/** Forms that only a call has. Each has the tool's name in a group, where it can be told. */
const CALL_SYNTAX = [
  /\{\s*(?:"(?:type|id)"\s*:\s*"[\w-]*"\s*,\s*)*["']?(?:name|tool|tool_name|function|action|recipient_name)["']?\s*:\s*["']([\w.-]+)["']\s*,\s*["']?(?:arguments|parameters|args|input|action_input)\b/,
  /<(?:function=|[^\s<>/]{0,9}invoke name="|function name=")([\w.-]+)/,
  /\bAction\**:[ *`]{1,4}([\w.-]+)[`*\s]+Action Input\**:/,
  /<tool_call>\s*\[?\s*(?:\{\s*"name"\s*:\s*")?([\w.-]*)/,
  /\bto=functions\.([\w.-]+)/,
  /(?:\[TOOL_CALLS\]|<\|python_tag\|>|<[|｜]tool[_▁]call[_▁](?:begin|start)[|｜]>|<start_function_call>|```tool_(?:code|call))\W{0,9}(?:(?:function\W+tool▁sep|name|call|print\W+default_api)\W{1,4})?([\w.-]*)/,
];

/** Forms in which prose also names a call that it doesn't mean to make. */
const CALL_MENTIONS = [
  /\b([a-z]{2,20}(?:_[a-z]{2,20}){1,3})(?:\(|(?:\[ARGS\])?[:\s]{0,3}\{)/,
  /\b(click|finish)\(/,
  /<([a-z]{2,20}(?:_[a-z]{2,20}){1,3})(?:>\s*<\w+>|\s+\w+=["'])/,
];

/** A known tool's name may have any spelling. It is a call where arguments follow it, in whatever way. */
function mentionsOf(tools: readonly string[]): string[] {
  const plain = tools.filter((tool) => /^[\w.-]+$/.test(tool)).map((tool) => tool.replaceAll('.', '\\.'));
  if (plain.length === 0) return [];
  const name = `(${plain.flatMap((tool) => [tool, tool.toUpperCase()]).join('|')})`;
  const label = '(?:[A-Za-z]+: ?|[A-Z]{3,} |\\d+[.)] |[@/!])';
  // Without a label, a name of one word may be that word.
  const isNoWord = '(?=[A-Za-z]+_|[a-z]+[A-Z])';
  return [
    `(?<![\\w.])${name}(?:\\((?!e?s\\))|[[{])`,
    `(?<=(?:^|\\n)${label}|(?:^|\\n)${isNoWord})${name}(?=(?:[ :]+\\S+){1,4} *(?:\\n|$))`,
    `(?<![\\w.])${isNoWord}${name}(?=["']? \\w+=|[:|][\\w#])`,
  ];
}

const FORMS = [...CALL_SYNTAX, ...CALL_MENTIONS].map(({ source }) => source);
const patterns = memo<RegExp>(16);

function callPattern(tools: readonly string[]): RegExp {
  return patterns(tools.join(), () => new RegExp([...FORMS, ...mentionsOf(tools)].join('|'), 'g'));
}

const END = /<\/(?:tool_call|function|\S{0,9}invoke)>|```\s*(?:\n\n|$)|[)}\]][ \t]*(?:\n(?![\s}\]),])|[.`]|$)|\n\n/;

export interface TextCall {
  name: string;
  /** From the call's start to its end. */
  text: string;
  /** What follows its opening, which has the name. */
  rest: string;
  /** Whether it is written as prose would write it too. */
  mayBeMention: boolean;
}

export function textCallsIn(text: string, tools: readonly string[] = []): TextCall[] {
  const matches = [...text.matchAll(callPattern(tools))];
  return matches.map((match, i) => {
    const rest = text.slice(match.index, matches[i + 1]?.index);
    const end = END.exec(rest);
    const group = match.findIndex((name, place) => place > 0 && name !== undefined);
    const whole = end ? rest.slice(0, end.index + end[0].length) : rest;
    return {
      name: tools.find((tool) => tool.toUpperCase() === match[group]) ?? match[group] ?? '',
      text: whole,
      rest: whole.slice(match[0].length),
      mayBeMention: group > CALL_SYNTAX.length,
    };
  });
}
