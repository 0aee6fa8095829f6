// Takes in the spans of one run's frameworks, up to a limit.
import { partsOfSecret, secretsIn } from '../../base/secrets.js';
import { ATTR } from '../attributes.js';
import type { Span } from '../otlp.js';
import { cleanSpan, sizeOf } from './cleaning.js';

/** Both for a whole run. Past the second, a span keeps only its name and its times. */
const MOST_SPANS = 500;
const MOST_CHARACTERS = 100_000;

export interface SpanReceiver {
  take(spans: readonly Span[]): void;
  /** Told why some spans could not be read. */
  lose(reason: string): void;
}

export interface Intake {
  /** `secrets` are the keys that this agent was given. */
  forAgent(agentSpanId: string, secrets: readonly string[]): SpanReceiver;
  /** By the id of an agent's span. */
  spans: ReadonlyMap<string, readonly Span[]>;
  /** Why some are missing, or have lost their attributes. */
  losses: ReadonlySet<string>;
}

export function createIntake(): Intake {
  const spans = new Map<string, Span[]>();
  const losses = new Set<string>();
  let [count, size] = [0, 0];

  function withinLimit(span: Span): Span {
    size += sizeOf([span.attributes, span.events.map(({ attributes }) => attributes)]);
    if (size <= MOST_CHARACTERS) return span;
    losses.add(`Past ${MOST_CHARACTERS} characters, spans were kept without their attributes`);
    return { ...span, attributes: { [ATTR.frameworkSpan]: true }, events: [] };
  }

  return {
    spans,
    losses,
    forAgent(agentSpanId, given) {
      const secrets = [...given, ...secretsIn(process.env)].flatMap(partsOfSecret);
      const kept: Span[] = [];
      spans.set(agentSpanId, kept);
      return {
        take(sent) {
          const fitting = sent.slice(0, MOST_SPANS - count);
          if (fitting.length < sent.length) losses.add(`Only the first ${MOST_SPANS} spans were kept`);
          count += fitting.length;
          kept.push(...fitting.map((span) => withinLimit(cleanSpan(span, secrets))));
        },
        lose: (reason) => losses.size < 5 && losses.add(reason),
      };
    },
  };
}
