/** Tries the faults that bear on a query, alone and then in pairs, against the rows that an engine gave. */
import { counted, numeral } from '../../base/wording.ts';
import { settingsFor, type Settings, type Switches } from '../../bugs/settings.ts';
import { compileAnswer } from '../../judge/answer.ts';
import { runTrial, type Trial } from '../../judge/trial.ts';
import { optimize, type Step } from '../../optimize/driver.ts';
import type { Observed } from '../links/linkSchema.ts';
import { couldGive } from '../observedRows.ts';
import { isStepOf, watchRun } from '../suspects.ts';
import { canCombine, FAULT_SWITCHES, switchesFor, type FaultSwitch } from './faults.ts';
import type { Hypothesis, HypothesisReport } from './model.ts';
import { describeFaults } from './wording.ts';

type Faults = readonly FaultSwitch[];

/** A count and not a time, so that a link lists the same hypotheses everywhere. */
const MOST_PAIRS = 1000;

function mayChangeRows(fault: FaultSwitch, steps: readonly Step[]): boolean {
  return fault.nullability !== undefined || steps.some((step) => isStepOf(fault, step));
}

export class Inquiry {
  private readonly sound: Trial;
  private readonly options: Switches;
  private readonly observed: Observed;
  /** By what they say, so that the ways to one misstep are listed together. */
  private readonly found = new Map<string, Hypothesis>();

  constructor(sound: Trial, options: Switches, observed: Observed) {
    this.sound = sound;
    this.options = options;
    this.observed = observed;
  }

  /** Reports before each try, and returns the last report. */
  *run(): Generator<HypothesisReport, HypothesisReport> {
    const { written } = this.sound;
    const { suspects } = watchRun(written, this.settingsWith([]), FAULT_SWITCHES);
    // A fault may give another its first chance, so each has suspects of its own.
    const partners = new Map<FaultSwitch, Faults>();
    const enough = new Set<FaultSwitch>();
    for (const [tried, fault] of suspects.entries()) {
      yield this.report('alone', tried, suspects.length);
      const others = FAULT_SWITCHES.filter((other) => canCombine(fault, other));
      const watched = watchRun(written, this.settingsWith([fault]), others);
      if (this.explains([fault], watched.steps)) enough.add(fault);
      else partners.set(fault, watched.suspects);
    }

    const pairs = pairsAmong(partners).filter((pair) => !pair.some((fault) => enough.has(fault)));
    const total = Math.min(pairs.length, MOST_PAIRS);
    for (const [tried, pair] of pairs.slice(0, total).entries()) {
      yield this.report('pairs', tried, total);
      this.explains(pair, optimize(written, this.settingsWith(pair)).steps);
    }
    const conclusion = { headline: this.headline(), detail: extent(suspects.length, pairs.length) };
    return { ...this.report('done', total, total), conclusion };
  }

  private settingsWith(faults: Faults): Settings {
    return settingsFor({ ...this.options, ...switchesFor(faults) });
  }

  /** Whether the plan after these steps gives the observed rows. If so, it is kept as a hypothesis. */
  private explains(faults: Faults, steps: readonly Step[]): boolean {
    const { written, data, budget } = this.sound;
    const last = steps.at(-1);
    if (!last || last.failure || !faults.every((fault) => mayChangeRows(fault, steps))) {
      return false;
    }
    // One row too many settles it, and ends a recursion that the fault has made endless.
    const rows = Math.min(budget.rows, this.observed.rows.length);
    const answer = compileAnswer(last.after)(data, { ...budget, rows });
    if (!couldGive(written, answer, this.observed)) return false;

    const trial = runTrial(written, data, this.settingsWith(faults), budget);
    if (trial.verdict !== 'different') return false;
    const account = describeFaults(faults, trial);
    const key = JSON.stringify([account.sentence, account.missteps.map(({ span }) => span)]);
    const known = this.found.get(key) ?? { ...account, ways: [] };
    this.found.set(key, { ...known, ways: [...known.ways, faults.map(({ cause }) => cause)] });
    return true;
  }

  private report(stage: HypothesisReport['stage'], tried: number, total: number): HypothesisReport {
    return { hypotheses: [...this.found.values()], stage, tried, total };
  }

  private headline(): string {
    const { size } = this.found;
    if (size === 0) return 'No rewrite that nullscope knows gives these rows.';
    return size === 1
      ? 'One hypothesis gives exactly these rows.'
      : `${numeral(size)} hypotheses give exactly these rows.`;
  }
}

/** Each pair once, whichever of the two led to the other. */
function pairsAmong(partners: ReadonlyMap<FaultSwitch, Faults>): Faults[] {
  const firsts = [...partners.keys()];
  return [...partners].flatMap(([first, seconds], at) =>
    seconds
      .filter((second) => !(firsts.indexOf(second) < at && partners.get(second)?.includes(first)))
      .map((second) => [first, second]),
  );
}

function extent(singles: number, pairs: number): string {
  const known = `${numeral(FAULT_SWITCHES.length)} gallery bugs and dropped guards`;
  if (singles === 0) return `None of the ${known} would change this query’s plan.`;
  const alone = `Of ${known}, ${numeral(singles)} could change this query’s plan`;
  if (pairs === 0) return `${alone}, and ${singles === 1 ? 'it' : 'each'} was tried.`;
  const cut = pairs > MOST_PAIRS ? `the first ${numeral(MOST_PAIRS)} of ` : '';
  return `${alone}. Each was tried alone, and then ${cut}${counted(pairs, 'pair')}.`;
}
