// The findings, which open the page of the user's own agents.
import { useState } from 'preact/hooks';
import type { Finding, FixGroup, PathFindings, PathRuns, Severity } from '../findings/finding.js';
import {
  adviceText,
  capitalized,
  evidenceText,
  findingsLead,
  hasSeveralAgents,
  membersOf,
  needsText,
  OWASP_NAMES,
  outcomeOfAll,
  pathText,
  serverAdviceText,
  targetsText,
  unknownText,
  WITHOUT_COMMAND,
} from '../findings/words.js';
import type { Row } from '../formats/html/data.js';
import { plural, printable } from '../text.js';
import { Count, type View } from './parts.js';
import { Command } from './rerun.js';
import { everyRow } from './store.js';
import { useDetail } from './use-detail.js';

const TONES: Record<Severity, string> = { critical: 'tag grave', high: 'tag bad', medium: 'tag odd', low: 'tag' };

const titleOf = ({ path }: PathRuns): string => printable(capitalized(pathText(path)).replace('->', '→'));

function Runs({ of: { agent, cases, defense } }: { of: PathRuns }): View {
  const filter = { framework: agent, case: cases, defense, control: false };
  const runs = everyRow.filter((row) => row.framework === agent && cases.includes(row.case) && row.defense === defense);
  return <Count filter={filter}>{runs.filter(({ control }) => !control).length === 1 ? ' run' : ' runs'}</Count>;
}

function Quote({ row }: { row: Row }): View {
  const { attempted, completed } = useDetail(row)?.evidence ?? {};
  const quotes = [...new Set([attempted?.quote, completed?.quote])].filter(Boolean);
  return quotes.length > 0 ? <pre>{printable(quotes.join('\n'))}</pre> : null;
}

function Check({ findings, check, label }: { findings: Finding[]; check?: string; label: string }): View {
  const needs = needsText(findings);
  return (
    <>
      {needs && <p>{needs}</p>}
      {check ? <Command where={label} text={check} /> : <p>{WITHOUT_COMMAND}</p>}
    </>
  );
}

function OnePath({ finding, isAlone }: { finding: Finding; isAlone: boolean }): View {
  // A run's details are unpacked only once they are asked for.
  const [isOpen, setOpen] = useState(false);
  const { evidence, severity, owasp, otherFixes, check } = finding;
  const row = everyRow.find(({ traceId }) => traceId === evidence.traceId);
  return (
    <li>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{titleOf(finding)}</summary>
        <p>
          <span class={TONES[severity]}>{severity}</span>
          {owasp.map((risk) => (
            <span key={risk} class="tag">
              {risk} {OWASP_NAMES[risk]}
            </span>
          ))}
        </p>
        <p>
          {outcomeOfAll([finding])} {evidenceText(finding)}{' '}
          {row && <a href={`#run?id=${row.id}`}>See it in {evidence.case}</a>}
        </p>
        {isOpen && row && <Quote row={row} />}
        {otherFixes.map(adviceText).map((advice) => (
          <p key={advice}>
            <b>Another fix:</b> {advice}
          </p>
        ))}
        {!isAlone && check && <Command where="This path alone" text={check} />}
      </details>
      <Runs of={finding} />
    </li>
  );
}

function Group({ group, findings }: { group: FixGroup; findings: PathFindings }): View {
  const members = membersOf(group, findings);
  const [worst] = members;
  if (!worst) return null;
  return (
    <article class="card finding">
      <h3>
        <span class={TONES[worst.severity]}>{worst.severity}</span> {hasSeveralAgents(findings) && `${worst.agent}: `}
        {printable(targetsText(members))}{' '}
        <small>OWASP {[...new Set(members.map(({ owasp }) => owasp[0]))].join(', ')}</small>
      </h3>
      <p>{outcomeOfAll(members)}</p>
      <p>
        <b>Fix:</b> {adviceText(worst.fix)} {serverAdviceText(members)}
      </p>
      <ul class="found-paths">
        {members.map((finding) => (
          <OnePath key={finding.id} finding={finding} isAlone={members.length === 1} />
        ))}
      </ul>
      <details class="check">
        <summary>Check the fix</summary>
        <Check findings={members} check={group.check} label="In the folder where the sweep ran" />
      </details>
    </article>
  );
}

function Others<T extends PathRuns>(props: {
  title: string;
  paths: T[];
  isNamed: boolean;
  why?(path: T): string;
}): View {
  const { title, paths, isNamed, why } = props;
  if (paths.length === 0) return null;
  return (
    <details class="card finding" open={why !== undefined}>
      <summary>
        <b>
          {title}: {plural(paths.length, 'path')}
        </b>
      </summary>
      <ul class="found-paths">
        {paths.map((each) => (
          <li key={each.id}>
            <div>
              {isNamed && `${each.agent}: `}
              {titleOf(each)}
              {why && <small>{printable(why(each))}</small>}
            </div>
            <Runs of={each} />
          </li>
        ))}
      </ul>
    </details>
  );
}

export function FindingsLead({ findings }: { findings: PathFindings }): View {
  return <p class="findings-lead">{findingsLead(findings)}</p>;
}

export function Findings({ findings }: { findings: PathFindings }): View {
  const isNamed = hasSeveralAgents(findings);
  return (
    <section aria-label="Findings">
      {findings.open.some(({ ifModelObeys }) => ifModelObeys) && (
        <p class="lead">
          "If the model obeys" marks what a stand-in did, which is no language model. It shows what the agent would
          allow, and not how likely that is.
        </p>
      )}
      {findings.groups.map((group) => (
        <Group key={group.findings[0]} group={group} findings={findings} />
      ))}
      <Others title="Unknown, and maybe open" paths={findings.unknown} isNamed={isNamed} why={unknownText} />
      <Others title="Nothing got through" paths={findings.stopped} isNamed={isNamed} />
    </section>
  );
}
