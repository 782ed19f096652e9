/** Checks many generated cases, and keeps count. */
import { INFERENCES, type ReasonKind } from '../../facts/fact.ts';
import { RULES } from '../../optimize/rules.ts';
import { generateCase, type Case } from '../generator/index.ts';
import { shrink } from '../generator/shrink.ts';
import { checkCase, type Fault } from './check.ts';
import type { Agreement, Oracle } from './oracle.ts';

export interface Series {
  readonly seed: number;
  readonly cases: number;
  readonly from?: number;
  /** Of the cases, only those whose query has this text are checked. */
  readonly only?: string;
  /** Every fault is shrunk and told, and not just the first of its kind. */
  readonly everyFault?: boolean;
  /** Only the plan as written is checked, which is far quicker. */
  readonly asWritten?: boolean;
}

export interface Tally {
  cases: number;
  faults: number;
  withRows: number;
  inconclusive: number;
  steps: number;
  /** In one run of the optimizer. */
  mostFirings: number;
  /** By rule, with all rules on. */
  readonly firings: Map<string, number>;
  /** The cases in which each inference called a column "never NULL", and a row tested that. */
  readonly inferences: Map<ReasonKind, number>;
  /** The cases that read a column of each type, and agree with the engine on some rows. */
  readonly types: Map<string, number>;
  readonly agreements: Map<Agreement, number>;
}

const kindOf = ({ message }: Fault): string => message.split(':')[0];

function count<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** A script to paste into the page. */
async function smallest(start: Case, fault: Fault, oracle: Oracle): Promise<string> {
  let last = fault;
  const { setup, query } = await shrink(start, async (each) => {
    const { fault: found } = await checkCase(each, oracle);
    if (!found || kindOf(found) !== kindOf(fault)) return false;
    last = found;
    return true;
  });
  return `-- ${last.message}\n-- Options: ${JSON.stringify({ ...last.switches, dialect: oracle.vocabulary.dialect })}\n${setup}${query};`;
}

/** `onFault` hears of the first fault of each kind. */
export async function runSoundness(
  { seed, cases, from = 0, only = '', everyFault, asWritten }: Series,
  oracle: Oracle,
  onFault: (script: string) => void,
): Promise<Tally> {
  const tally: Tally = {
    cases: 0,
    faults: 0,
    withRows: 0,
    inconclusive: 0,
    steps: 0,
    mostFirings: 0,
    firings: new Map(RULES.map(({ id }) => [id, 0])),
    inferences: new Map(INFERENCES.map((kind) => [kind, 0])),
    types: new Map(),
    agreements: new Map(),
  };
  const kinds = new Set<string>();
  for (let index = from; index < from + cases; index++) {
    const each = generateCase(seed, index, oracle.vocabulary);
    if (!each.query.includes(only)) continue;
    tally.cases++;
    const checked = await checkCase(each, oracle, asWritten);
    if (checked.fault) {
      tally.faults++;
      if (!everyFault && kinds.has(kindOf(checked.fault))) continue;
      kinds.add(kindOf(checked.fault));
      onFault(`-- Seed ${seed}, case ${index}\n${await smallest(each, checked.fault, oracle)}`);
      continue;
    }
    tally.withRows += Number(checked.hasRows);
    tally.inconclusive += Number(checked.isInconclusive);
    count(tally.agreements, checked.agreement);
    for (const id of checked.runs.at(0)?.firings ?? []) count(tally.firings, id);
    for (const kind of checked.runs.at(0)?.claims ?? []) {
      if (tally.inferences.has(kind)) count(tally.inferences, kind);
    }
    if (checked.hasRows && checked.agreement === 'same rows') {
      for (const type of checked.types) count(tally.types, type);
    }
    for (const { steps, firings } of checked.runs) {
      tally.steps += steps;
      tally.mostFirings = Math.max(tally.mostFirings, firings.length);
    }
  }
  return tally;
}
