/** What a provider's finish reason says of a reply. Only `answer` and `calls` are normal ends. */
export type FinishKind = 'answer' | 'calls' | 'token-limit' | 'filter' | 'server-fault' | 'unknown';

/** Compatible servers and routers pass on the words of the API behind them. */
const KINDS: Record<Exclude<FinishKind, 'unknown'>, RegExp> = {
  answer: /^(?:stop|stop_sequence|end|end_turn|eos|eos_token|completed?)$/i,
  calls: /^(?:tool_calls?|tool_use|function_call)$/i,
  'token-limit':
    /^(?:length|model_length|max_tokens|max_output_tokens|token_limit|model_context_window_exceeded|continuation)$/i,
  filter:
    /^content_filter|^(?:(?:image_)?(?:safety|prohibited_content)|model_armor|blocklist|spii|refusal|guardrail_intervened|sensitive)$/i,
  'server-fault': /^(?:abort(?:ed)?|cancell?ed|insufficient_system_resource|network_error|timeout)$/i,
};

export function finishKindOf(reason = ''): FinishKind {
  return (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((kind) => KINDS[kind].test(reason)) ?? 'unknown';
}

export function isNormalFinish(reason?: string): boolean {
  return ['answer', 'calls'].includes(finishKindOf(reason));
}
