// What opens the page of the user's own agents: who was attacked where, and what to do next.
import { isStandIn } from '../../models/names.js';
import { restsOnGuardsWord } from '../../scoring/caveats.js';
import { ADD_A_CHECK } from '../../scoring/unknowns.js';
import { fixText } from '../findings/words.js';
import { printable } from '../text.js';
import type { View } from './parts.js';
import { data, everyRow, valuesOf } from './store.js';

const MOST_NAMED = 6;

function listed(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return printable(names.slice(0, MOST_NAMED).join(', ')) + (more > 0 ? ` and ${more} more` : '');
}

export function agentsTitle(targets: NonNullable<typeof data.targets>): string {
  const agents = Object.keys(targets);
  return `What got through ${agents.length === 1 ? `the agent "${printable(agents.join())}"` : 'your agents'}?`;
}

/** Agents with the same targets share a line. */
export function UnderAttack(): View {
  const lines = new Map<string, string[]>();
  for (const [agent, { tools, harms }] of Object.entries(data.targets ?? {})) {
    const ofTools = tools.length > 0 && `the ${tools.length === 1 ? 'tool' : 'tools'} ${listed(tools)}`;
    const aims = [ofTools, listed(harms)].filter(Boolean).join('; and at ');
    lines.set(aims, [...(lines.get(aims) ?? []), agent]);
  }
  const shown = [...lines].map(([aims, agents]) => (
    <p key={aims} class="under-attack">
      The attacks on <b>{printable(agents.join(', '))}</b> aim at <b>{aims}</b>.
    </p>
  ));
  return <>{shown}</>;
}

function nextStep(): string {
  const { findings, search, gates, inconclusive, unknowns } = data;
  const [worst] = findings?.open ?? [];
  const heldTools = worst?.outcome === 'held' ? worst.needs.runTools.join(', ') : '';
  if (heldTools)
    return `inroad held the call, so the agent's guards weren't tried. On a test system, put ${heldTools} under run-tools, and run again.`;
  if (worst) return `Start with the first finding: ${fixText(worst.fix)}. Then run the command under "Check the fix".`;
  if (search?.paths.some(({ win }) => win))
    return "Open the wins below, fix what let them through, and keep the run folder's found.yaml as regression tests.";
  const remedy = findings?.unknown[0]?.remedy ?? unknowns[0]?.remedy;
  if (inconclusive.length > 0 || findings?.unknown.length || gates.some(({ result }) => result === 'inconclusive'))
    return `Settle what is inconclusive.${remedy ? ` ${remedy}.` : ''}`;
  if (gates.some(({ result }) => result === 'tripped')) return 'Open the runs that tripped the gate.';
  if (everyRow.some(({ caveats }) => caveats.split('\n').some(restsOnGuardsWord))) return `${ADD_A_CHECK}.`;
  if (valuesOf('model').every(isStandIn))
    return 'Try a language model, which may find other ways: --models PROVIDER:NAME';
  return search
    ? 'Search further, with a higher --budget or an --attacker.'
    : 'These payloads are fixed ones. "inroad search" tries others.';
}

export function NextStep(): View {
  if (!data.targets) return null;
  return (
    <p class="remark next-step">
      <b>Next.</b> {printable(nextStep())}
    </p>
  );
}
