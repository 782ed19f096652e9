/** "Choose the guards": the rule must be sound with them, and unsound without any one of them. */
import { orSqlError, SqlError } from '../../base/error.ts';
import type { DialectOption } from '../../dialects/names.ts';
import { Inquiry, isSound, type Decision, type Refutation } from '../../prove/rules/inquiry.ts';
import type { Z3 } from '../../prove/z3.ts';
import type { Condition } from '../../userRules/conditions.ts';
import { readRule, type ReadRule } from '../../userRules/read.ts';
import { RuleError } from '../../userRules/rule.ts';
import { filledLines } from '../homework/questions.ts';
import type { ExerciseOf } from '../links/exerciseSchema.ts';
import { briefProof } from './certainty.ts';
import { refused, type Assurance, type Breakage, type Grade, type Review } from './model.ts';
import { ExerciseFault } from './subject.ts';

/** A review may try every set of them. */
const MOST_CHOICES = 8;

/** With all of the choices as its conditions. Throws ExerciseFault. */
function ruleOf(
  { given, from, to, choices }: ExerciseOf<'guards'>,
  options: DialectOption,
): ReadRule {
  const source = {
    name: 'exercise',
    given: filledLines(given),
    from,
    to,
    when: filledLines(choices),
  };
  if (source.when.length > MOST_CHOICES) {
    throw new ExerciseFault(`There may be at most ${MOST_CHOICES} guards to choose from.`);
  }
  const rule = orSqlError(() => readRule(source, options));
  if (!(rule instanceof SqlError)) return rule;
  const text =
    rule instanceof RuleError && [source[rule.place.field]].flat().at(rule.place.index ?? 0);
  throw new ExerciseFault(`${text ? `“${text}”` : 'The rule'} cannot be read. ${rule.message}`);
}

/** The smallest first. */
function subsetsOf(conditions: readonly Condition[]): Condition[][] {
  return conditions
    .reduce<Condition[][]>((sets, each) => [...sets, ...sets.map((set) => [...set, each])], [[]])
    .sort((a, b) => a.length - b.length);
}

export function reviewGuards(exercise: ExerciseOf<'guards'>, options: DialectOption): Review {
  const rule = ruleOf(exercise, options);
  const inquiry = new Inquiry(rule, undefined);
  const answers: Condition[][] = [];
  for (const set of subsetsOf(rule.when)) {
    if (answers.some((answer) => answer.every((each) => set.includes(each)))) continue;
    if (inquiry.decide(set).verdict !== 'unsound' && inquiry.isMet(set)) answers.push(set);
  }
  if (answers.length === 0) {
    throw new ExerciseFault('No choice of these guards makes the rule sound.');
  }
  const texts = answers.map((set) => set.map(({ text }) => text).join(' and ') || 'no guard');
  return { remark: `No counterexample was found with: ${texts.join('; or ')}.` };
}

function breakageOf({ witness, example }: Refutation): Breakage {
  const meanings = example.meanings.map(({ placeholder, sql }) => `${placeholder} as ${sql}`);
  const instance = meanings.length > 0 ? `, with ${meanings.join(' and ')}` : '';
  return {
    kind: 'broken',
    message: `The rule is still unsound: its sides differ on this data${instance}.`,
    tables: example.tables,
    inserts: witness.inserts,
    setup: example.setup,
    results: example.results.map((result) => ({ ...result, omitted: 0 })),
  };
}

function assuranceOf(decision: Decision): Assurance {
  if (!isSound(decision)) return { kind: 'searched' };
  const { provisos } = decision;
  return decision.verdict === 'proved'
    ? { kind: 'proved', provisos }
    : { kind: 'bounded', rows: decision.rows, provisos };
}

export function gradeGuards(
  exercise: ExerciseOf<'guards'>,
  ticked: readonly string[],
  { z3, dialect }: DialectOption & { z3?: Z3 },
): Grade {
  const rule = ruleOf(exercise, { dialect });
  const choices = filledLines(exercise.choices);
  if (!ticked.every((guard) => choices.includes(guard))) {
    return refused('That guard was not among the choices.');
  }
  const chosen = rule.when.filter((_, at) => ticked.includes(choices[at]));
  const inquiry = new Inquiry(rule, z3 && ((setup, contest) => briefProof(z3, setup, contest)));

  const decision = inquiry.decide(chosen);
  if (decision.verdict === 'unsound') return breakageOf(decision);
  if (!inquiry.isMet(chosen)) {
    return refused(
      'No values were found that meet all of these guards, so the rule would never fire.',
    );
  }
  for (const guard of chosen) {
    const without = inquiry.decide(chosen.filter((other) => other !== guard));
    if (without.verdict === 'unsound') continue;
    const why = without.verdict === 'proved' ? 'it is sound' : 'no counterexample was found';
    return refused(`The rule can do without “${guard.text}”: with the other guards alone, ${why}.`);
  }
  return { kind: 'passed', assurance: assuranceOf(decision) };
}
