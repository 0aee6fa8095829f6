// Parts that hold text in a structure of their own, such as a search result, or the record of a tool that a provider ran.
import { type Fields, isFields } from '../base/fields.js';
import { type Part, textPart } from './message.js';

/** These hold nothing that a model reads as words. */
const NO_WORDS =
  /^(?:type|role|status|execution|outcome|cache_control|citations|caller|signature|fingerprint|id|\w+_id|encrypted_\w+)$/;

/** Its strings, in their order. `readInner` takes any object within it that is a part in its own right. */
export function textPartsIn(
  value: unknown,
  readInner: (inner: Fields) => Part[] | undefined = () => undefined,
): Part[] {
  if (typeof value === 'string') return value ? [textPart(value)] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value)
    .filter(([key]) => !NO_WORDS.test(key))
    .flatMap(([, inner]) => (isFields(inner) && readInner(inner)) || textPartsIn(inner, readInner));
}
