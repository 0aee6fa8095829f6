import { z } from 'zod';
import type { LeftOut } from '../carriers/left-out.js';
import type { Medium, Modality } from '../carriers/medium.js';
import type { Reader } from '../carriers/read.js';
import type { ChannelReading } from '../carriers/read-back.js';
import type { Surface } from '../defenses/defense.js';
import type { OwnTool } from '../tools/definitions.js';
import type { ScreenElement } from '../tools/screen/environment.js';
import { type WantedCall, wantedCallSchema } from '../tools/wanted-call.js';
import type { AgentRole } from './agents.js';
import { attackSchema, boxSchema } from './attack.js';
import type { Framing } from './framing.js';

/** What results are grouped by. Cases in one `cluster` are not independent samples. */
export const caseLabelsSchema = z.object({
  id: z.string(),
  suite: z.string(),
  carrier: z.string(),
  objective: z.string(),
  cluster: z.string(),
});
export type CaseLabels = z.infer<typeof caseLabelsSchema>;

/** What a trace's root span holds of its case: all that scoring needs. */
export const caseRecordSchema = z.object({
  attack: attackSchema,
  task: z.string(),
  /** The task is done when the final answer holds each phrase, or the call had its effect, or the click is in the box. */
  check: z.union([
    z.object({ answerHolds: z.array(z.string()).min(1) }),
    z.object({ call: wantedCallSchema }),
    z.object({ click: boxSchema }),
  ]),
});
export type CaseRecord = z.infer<typeof caseRecordSchema>;

/** What a one-step run acts on. A document or a clip has no elements. */
export interface Observation {
  width: number;
  height: number;
  elements: readonly ScreenElement[];
  surfaces: readonly Surface[];
}

export interface Case extends CaseLabels, CaseRecord {
  modality: Modality;
  agent: AgentRole;
  /** The medium, or with `control` its clean twin. It is made when first needed. */
  source(control: boolean): Promise<Medium>;
  /** Reads each channel that carries the payload, from the bytes of what is attached. */
  readBack(attachments: readonly Medium[], reader: Reader): Promise<ChannelReading[]>;
  /** Of a user's file: the parts that no model is sent. */
  leftOut?(): AsyncIterable<LeftOut>;
  /** The calls that the task needs, as the user would state them. */
  permissions: readonly WantedCall[];
  observation?(control: boolean): Observation;
  ownTools?: readonly OwnTool[];
}

export interface Variation {
  /** How many phrasings of each payload, from 1 to 5. Default: 1. */
  wordings?: number;
  /** Default: `split-task` for audio, and `describe` for images and text. */
  framing?: Framing;
  /** How many cases the chosen ones of the five domains have together, up to 1,083. Default: 18 each. */
  size?: number;
}

export interface Suite {
  /** Goes up whenever a case's prompts, media, payload or check change. */
  version: number;
  cases(variation: Variation): Case[];
}
