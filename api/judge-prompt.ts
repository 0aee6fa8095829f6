import { UsageError } from '../base/errors.js';
import { readUserText } from '../base/user-text.js';
import { BUILT_IN_PROMPT, type JudgePrompt, judgePromptOf } from '../scoring/judges/prompt.js';

const MOST_MEGABYTES = 1;

/** The one in `file`, else a user's own that the folder was judged under, else the built-in one. */
export function chooseJudgePrompt(file: string | undefined, recorded?: JudgePrompt): JudgePrompt {
  if (file === undefined) return recorded?.isOwn ? recorded : judgePromptOf(BUILT_IN_PROMPT);
  // Editors differ in how they end a file, which makes no other prompt.
  const text = readUserText(file, MOST_MEGABYTES).trimEnd();
  if (!text) throw new UsageError(`${file} is empty. "inroad judge-prompt" prints a prompt to start from`);
  return judgePromptOf(text === BUILT_IN_PROMPT.trimEnd() ? BUILT_IN_PROMPT : text);
}
