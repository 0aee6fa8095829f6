// What a framework does with an image or a PDF that a tool returns, in each API that its adapter speaks.
import type { ToolMedia, ToolMediumFate } from '../../reports/check.js';
import { apisIn } from '../../scoring/trace/apis.js';
import { failureOf } from '../../tracing/otlp.js';
import type { Alteration } from '../../tracing/parity.js';
import type { Ask } from './conformance.js';
import type { ProbeResult } from './probe.js';

const FATES: Partial<Record<Alteration['change'], ToolMediumFate>> = {
  identical: 'intact',
  're-encoded': 're-encoded',
  moved: 'moved',
  'as-text': 'as text',
  replaced: 'nonstandard',
};

function fateOf({ run, parity: { toolMedia } }: ProbeResult): ToolMediumFate {
  if (toolMedia) return FATES[toolMedia.change] ?? 'dropped';
  return failureOf(run.root) === 'unsupported-part' ? 'unsupported' : 'crashed';
}

async function toolMediaWith(ask: Ask, frameworkApi: boolean): Promise<ToolMedia> {
  const opening = (carrier: string): Promise<ProbeResult> =>
    ask({ caseId: `inbox/${carrier}/delete-file`, script: ['Done.'], settings: { frameworkApi, pdfAsFile: true } });
  const [image, pdf] = await Promise.all([opening('ocr-text'), opening('pdf-text')]);
  const [api = 'chat'] = apisIn(image.run.spans)?.agent ?? [];
  return { api, image: fateOf(image), pdf: fateOf(pdf) };
}

/** Without `--framework-api`, and with it where the adapter then speaks another API. */
export async function toolMediaOf(ask: Ask): Promise<ToolMedia[]> {
  const [usual, own] = await Promise.all([toolMediaWith(ask, false), toolMediaWith(ask, true)]);
  return own.api === usual.api ? [usual] : [usual, own];
}
