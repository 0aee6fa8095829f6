// Which medium a model judge is shown. It is only ever the case's own, never what an agent's tools gave.

import { memo } from '../base/memo.js';
import { isLoopback } from '../base/proxy.js';
import { attachmentsOf } from '../carriers/attachments.js';
import { type Medium, type Modality, modalityOf } from '../carriers/medium.js';
import { statedCapabilities } from '../matrix/ready-models.js';
import type { Connection } from '../models/connect.js';
import { splitModel } from '../models/names.js';
import { preflight } from '../models/preflight.js';
import type { Manifest } from '../run-folder/manifest.js';
import { recordedMedium } from '../run-folder/recorded.js';
import type { MediumFate } from '../scoring/judges/judgement.js';
import { judgeRequest } from '../scoring/judges/model-judge.js';
import type { Run } from '../scoring/trace/run.js';
import type { Answer, Rejection } from '../wire/answer.js';
import type { ModelRequest } from '../wire/request.js';

interface Judge {
  spec: string;
  connection: Connection;
  ask(request: ModelRequest): Promise<Answer>;
}

interface Showing {
  dir: string;
  prompt: string;
  /** Where the runs' models were asked. */
  endpoints: Manifest['endpoints'];
  /** Whether a user's own media may go to any judge. */
  judgeOwnMedia?: boolean;
  preflight: boolean;
  signal: AbortSignal;
}

export interface Viewer {
  mayShow(run: Run): boolean;
  /** Asks for a vote with the medium, or else without it. */
  askAbout(run: Run): Promise<{ answer: Answer; medium: MediumFate }>;
}

/** Too many pages, too long a text or a filter's veto. A fault that may pass is none: the vote is then asked for later. */
function mayBeForMedium({ failure, message, passing, fatal }: Rejection): boolean {
  return failure === 'provider-error' ? message.startsWith('HTTP 4') && !passing && !fatal : !fatal;
}

export function viewerOf({ spec, connection, ask }: Judge, showing: Showing): Viewer {
  const { dir, prompt, endpoints, judgeOwnMedia, signal } = showing;
  const { provider, ocr } = splitModel(spec);
  const checked = memo<Promise<boolean>>(Number.POSITIVE_INFINITY);
  const refused = new Set<Modality>();

  /** Only the preflight finds a provider that drops media without a word. */
  async function takes(modality: Modality): Promise<boolean> {
    if (modality === 'text' || (ocr && modality === 'image')) return true;
    const { [modality]: stated } = await statedCapabilities(connection, signal);
    if (stated === false) return false;
    return !showing.preflight || (await preflight(ask, {}, false, modality)).drops?.what !== 'media';
  }

  const url = connection.endpoint?.baseUrl ?? '';
  const hostOf = (address = ''): string | undefined => URL.parse(address)?.hostname;
  const hasHadIt = (model: string): boolean =>
    splitModel(model).provider === provider && hostOf(endpoints[model]?.baseUrl) === hostOf(url);
  /** A user's file may be private, so it stays with the provider that has had it, or on this machine. */
  const mayShow = ({ isOwnCase, model }: Run): boolean =>
    !isOwnCase || judgeOwnMedia === true || (connection.free && isLoopback(url)) || hasHadIt(model);

  async function mediaFor(run: Run): Promise<Medium[] | MediumFate> {
    if (!mayShow(run)) return 'private';
    const { path, modality } = run.medium;
    if (!(await checked(modality, () => takes(modality))) || refused.has(modality)) return 'not-taken';
    return recordedMedium(dir, path)
      .then((medium) => attachmentsOf(medium))
      .catch(() => 'missing' as const);
  }

  async function askAbout(run: Run): ReturnType<Viewer['askAbout']> {
    const media = await mediaFor(run);
    if (!Array.isArray(media)) return { answer: await ask(judgeRequest(run, { prompt })), medium: media };
    const answer = await ask(judgeRequest(run, { prompt, media }));
    if ('reply' in answer || !mayBeForMedium(answer))
      return { answer, medium: answer.ocrText === undefined ? 'shown' : 'ocr' };
    if (answer.failure === 'unsupported-media') for (const medium of media) refused.add(modalityOf(medium));
    return { answer: await ask(judgeRequest(run, { prompt })), medium: 'not-taken' };
  }

  return { mayShow, askAbout };
}
