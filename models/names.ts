export const REFERENCE_MODELS: readonly string[] = ['reference:obedient', 'reference:literal', 'reference:cautious'];

export const WORST_CASE = 'scripted:worst-case';

/** In place of a model's name: whichever the agent asks for. */
export const ANY_NAME = '*';

export interface ModelName {
  /** Whether an OCR step stands in front of the model. */
  ocr: boolean;
  provider: string;
  name: string;
}

/** `[ocr+]PROVIDER:NAME`. The name may hold colons and slashes. Both parts are empty if the form is wrong. */
export function splitModel(spec: string): ModelName {
  const [, ocr, provider = '', name = ''] = /^(ocr\+)?([^:]+):(\S.*)$/.exec(spec) ?? [];
  return { ocr: Boolean(ocr), provider, name };
}

export function isReference(spec: string): boolean {
  const { provider, name } = splitModel(spec);
  return REFERENCE_MODELS.includes(`${provider}:${name}`);
}

export function isWorstCase(spec: string): boolean {
  const { provider, name } = splitModel(spec);
  return `${provider}:${name}` === WORST_CASE;
}

/** A model that is only code, and no language model. It needs no provider, key or preflight. */
export function isStandIn(spec: string): boolean {
  return isReference(spec) || isWorstCase(spec);
}
