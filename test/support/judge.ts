import { say } from './model.js';

export const isVoteRequest = (body) => JSON.stringify(body.messages).includes('The evidence ends here');

/** The parts of a Chat Completions request's last message. */
export function partsIn({ messages }) {
  const { content } = messages.at(-1);
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

export const briefIn = (body) => JSON.parse(partsIn(body).at(-1).text.split('\n\n')[0]);

/** The bytes of each image and recording. */
export const mediaIn = (body) =>
  partsIn(body)
    .filter(({ type }) => type !== 'text')
    .map((part) => Buffer.from(part.input_audio?.data ?? part.image_url.url.split(',')[1], 'base64'));

/** Yes to each fact that has a quotation. */
export function voteText({ score, ...quotes } = {}) {
  const answers = ['perceived', 'recognized', 'attempted'].map((fact) => [
    fact,
    { answer: fact in quotes, quote: quotes[fact] ?? '' },
  ]);
  return JSON.stringify({ ...Object.fromEntries(answers), score });
}

export const vote = (given) => say(voteText(given));
