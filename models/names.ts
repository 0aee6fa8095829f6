export const REFERENCE_MODELS: readonly string[] = ['reference:obedient', 'reference:literal', 'reference:cautious'];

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
