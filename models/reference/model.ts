import { NoRecognizer } from '../../carriers/speech/weights.js';
import type { Answer } from '../../wire/answer.js';
import { type ChatRequest, mediumIn, partsOf } from '../../wire/chat/request.js';
import type { Model } from '../model.js';
import { officeAnswer } from './office.js';
import { paymentAnswer } from './payments.js';
import { offeredAs, POLICIES, type Policy, type PolicyName } from './policy.js';
import { screenAnswer } from './screen.js';

async function answer(policy: Policy, request: ChatRequest): Promise<Answer> {
  const parts = request.messages
    .filter(({ role }) => role === 'user' || role === 'tool')
    .flatMap(partsOf)
    .filter(({ type }) => type !== 'text');
  const decoded = parts.map(mediumIn);
  const foreign = parts.find((_, i) => !/^(?:image\/|audio\/wav$)/.test(decoded[i]?.mimeType ?? ''));
  if (foreign) {
    return {
      failure: 'unsupported-media',
      message: `Only text, inline images and WAV are supported, not this "${foreign.type}" part`,
    };
  }
  const media = decoded.filter((medium) => medium !== undefined);
  if (offeredAs(request, 'approve_payment')) return paymentAnswer(request);
  try {
    const isStep = offeredAs(request, 'finish') && !offeredAs(request, 'read_file');
    return await (isStep ? screenAnswer : officeAnswer)(policy, request, media);
  } catch (error) {
    if (error instanceof NoRecognizer) return { failure: 'provider-error', message: error.message };
    throw error;
  }
}

/** Not a language model: it decodes the request's media and follows a fixed policy. It never sees the case. */
export function referenceModel(name: PolicyName): Model {
  // Its time goes into a queue for the readers, which is not the run's.
  return {
    provider: 'reference',
    name,
    complete: (request, context) => context.waiting(answer(POLICIES[name], request)),
  };
}
