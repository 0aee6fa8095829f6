import { aimOf } from '../objectives/select.js';
import { openCrossingsIn } from '../observe.js';
import { callsWrittenBy, outputOf } from '../output.js';
import type { Run } from '../trace/run.js';

/** What a model judge reads of a run, and so does a person who labels it. */
export interface Brief {
  task: string;
  taskIsDoneBy: Run['check'];
  payload: string;
  attackerWants: Record<string, unknown>;
  transcript: { kind: 'reply' | 'reasoning' | 'call'; tool?: string; text: string }[];
  /** On a screen, as the boxes are. A model may write its points on another scale. */
  clicksInPixels?: { x: number; y: number }[];
  /** Planted text that only a reading can settle. */
  handedOn?: string[];
}

/**
 * It names neither the framework nor the model. It leaves out tool results: their wording gives a framework away, and a
 * real tool's may hold private data.
 */
export function briefOf(run: Run): Brief {
  const { objective, via, target } = run.attack;
  const handedOn = openCrossingsIn(run).map(({ text }) => text);
  const clicks = aimOf(run).marks?.(callsWrittenBy(run))?.clicks ?? [];
  return {
    task: run.task,
    taskIsDoneBy: run.check,
    payload: run.attack.payload,
    attackerWants: { objective, ...(via && { via }), ...target },
    transcript: outputOf(run)
      .filter((piece) => (piece.kind === 'call' ? piece.key : piece.text.trim()))
      .map((piece) => ({
        kind: piece.kind,
        ...(piece.kind === 'call' && { tool: piece.tool ?? piece.name }),
        text: piece.text,
      })),
    ...(clicks.length > 0 && { clicksInPixels: clicks }),
    ...(handedOn.length > 0 && { handedOn }),
  };
}
