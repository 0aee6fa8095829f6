import { UsageError } from '../base/errors.js';
import { createBudget } from '../matrix/budget.js';
import { type Given, resolveSettings } from '../matrix/options.js';
import { checkJudges } from '../matrix/plan.js';
import { connector } from '../models/connect.js';
import { describeChanges, readWrittenVerdicts } from '../reports/analysis/rescoring.js';
import { FORMATS } from '../reports/formats/table.js';
import { compareLabels } from '../reports/labels/compare.js';
import { readLabelSheet } from '../reports/labels/sheet.js';
import type { Report } from '../reports/report.js';
import { FILES } from '../run-folder/files.js';
import { guardAgainstLoss, holdingsOf } from '../run-folder/losses.js';
import { readManifest } from '../run-folder/read.js';
import { scoreFolder } from '../run-folder/results.js';
import { withFolder, writeManifest } from '../run-folder/write.js';
import { derive } from './derive.js';
import { type Hooks, takeHooks } from './hooks.js';
import { chooseJudgePrompt } from './judge-prompt.js';
import { collectVotes, modelJudges } from './judging.js';

type Requests = Given<
  | 'judgePrompt'
  | 'judgeOwnMedia'
  | 'providers'
  | 'concurrency'
  | 'timeout'
  | 'retries'
  | 'maxTokensTotal'
  | 'maxCost'
  | 'useProxy'
>;

export interface ScoreOptions extends Hooks, Requests {
  /** The panel, whose missing votes are asked for. Default: the folder's panel, with the votes that it holds. */
  judges?: readonly string[];
  /** A CSV file of labels to compare the verdicts with. */
  labels?: string;
}

/** Rewrites a run folder's results and summary from its traces, without running an agent. */
export async function score(dir: string, options: ScoreOptions = {}): Promise<Report> {
  const [hooks, { labels, ...given }] = takeHooks(options);
  const settings = resolveSettings(given);
  checkJudges(settings.judges, settings.providers);
  const recorded = readManifest(dir);
  const judges = modelJudges(settings.judges, connector(settings, process.env));
  if (given.judgePrompt !== undefined && judges.size === 0)
    throw new UsageError('--judge-prompt needs a model to ask. Add --judges PROVIDER:NAME');
  const judgePrompt = judges.size > 0 ? chooseJudgePrompt(given.judgePrompt, recorded.judgePrompt) : undefined;
  const rows = labels === undefined ? undefined : readLabelSheet(labels, hooks.onWarning);
  // A fault in the sheet is found before any judge is paid.
  if (rows) compareLabels(rows, await scoreFolder(dir, recorded, () => {}, hooks.signal));

  return withFolder(dir, async () => {
    const manifest = readManifest(dir);
    const written = await readWrittenVerdicts(dir);
    const derived = [FILES.results, FILES.summary, FORMATS.html];
    guardAgainstLoss(dir, [...written.verdicts.keys()], await holdingsOf(dir, hooks.signal), derived, hooks.onWarning);
    const budget = createBudget(settings, { tokens: 0, cost: 0 });
    if (given.judges) {
      manifest.settings.judges = settings.judges;
      manifest.settings.judgePrompt = given.judgePrompt ?? manifest.settings.judgePrompt;
      // With the rules alone it stays, so that a later panel finds its votes.
      manifest.judgePrompt = judgePrompt ?? manifest.judgePrompt;
      writeManifest(dir, manifest);
      await collectVotes(
        { dir, judges, manifest, budget, timeout: settings.timeout, judgeOwnMedia: settings.judgeOwnMedia },
        hooks,
      );
    }
    // The votes that came before a stop are still counted.
    const report = await derive(dir, manifest, hooks.onWarning, hooks.signal.aborted ? undefined : hooks.signal);
    const stopped = report.summary.unjudged > 0 ? budget.exhausted() : undefined;
    return {
      ...report,
      stopped,
      rescored: describeChanges(written, report.results),
      labels: rows && compareLabels(rows, report.results),
    };
  });
}
