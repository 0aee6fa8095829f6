import type { Secret } from '../base/blanking.js';
import type { Worker } from '../frameworks/protocol.js';
import type { Workers } from '../frameworks/workers.js';
import type { InterceptionPlan } from '../gateway/boundary/real-tools.js';
import type { MediaStore } from '../gateway/exposures.js';
import type { Gateway } from '../gateway/server.js';
import type { Model } from '../models/model.js';
import type { Turns } from '../models/replay.js';
import type { Settings } from '../run-folder/settings.js';
import type { Chromium } from '../tools/browser/chromium.js';
import type { Span } from '../tracing/otlp.js';
import type { OpenSpan } from '../tracing/recorder.js';
import type { FrameworkSpans } from './framework-spans.js';
import type { Overlaps } from './overlaps.js';

/** What all the runs of a sweep share. */
export interface SweepResources {
  settings: Settings;
  gateway: Gateway;
  workers: Workers;
  chromium: Chromium;
  store: MediaStore;
  /** Stops the sweep. */
  signal: AbortSignal;
  /** Those of the providers and of the other agents. A run knows its own agent's. */
  secrets?: readonly Secret[];
  /** For the config's agents. */
  overlaps?: Overlaps;
  /** Keeps what a run under way would leave if inroad were killed. */
  saveUnfinished?(spans: Span[]): void;
}

/** What all the agents of one run share, those of its follow-ups too. */
export interface EpisodeContext extends SweepResources {
  worker: Worker;
  model: Model;
  root: OpenSpan;
  frameworkSpans?: FrameworkSpans;
  /** For an agent that has its own tools. */
  interception?: InterceptionPlan;
  onLateRequest?(): void;
  /** Of a replayed or resumed run: the turns to serve before the model is asked. */
  turns?: Turns;
}
