export const REFERENCE_MODELS: readonly string[] = ['reference:obedient', 'reference:literal', 'reference:cautious'];

export function isReference(model: string): boolean {
  return REFERENCE_MODELS.includes(model);
}
