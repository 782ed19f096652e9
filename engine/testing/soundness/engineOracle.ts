/** A dialect's own engine as the oracle. Its types are not ours, so results are compared as text. */
import type { Answer } from '../../judge/answer.ts';
import { agree } from '../../judge/diff.ts';
import { doubtAbout, type WrittenRun } from '../../judge/judge.ts';
import { TEXT } from '../../types/index.ts';
import type { Cell, SqlType } from '../../types/type.ts';
import type { Vocabulary } from '../generator/vocabulary.ts';
import type { RealEngine } from '../realEngines.ts';
import type { Oracle } from './oracle.ts';

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/;

/** The same for two texts of one value: a number to 12 digits, and text by its collation. */
function keyOf(text: Cell, type: SqlType): Cell {
  if (text === null) return null;
  if (type.category === 'text') return String(type.hashKey?.(text) ?? text);
  return NUMBER.test(text) ? String(Number(Number(text).toPrecision(12))) : text;
}

function hasRows({ original, written }: WrittenRun, theirs: readonly Cell[][]): boolean {
  const { types } = original;
  const formats = types.map((type) => written.resultText?.(type) ?? type.format);
  const ours: Answer = {
    ...original,
    types: types.map(() => TEXT),
    rows: original.rows.map((row) =>
      row.map((value, i) =>
        value === null || i >= types.length ? value : keyOf(formats[i](value), types[i]),
      ),
    ),
  };
  const rows = theirs.map((row) => row.map((text, i) => keyOf(text, types[i])));
  return agree(ours, { ...ours, rows });
}

export function engineOracle(title: string, vocabulary: Vocabulary, engine: RealEngine): Oracle {
  let loaded: string | undefined;
  function ask(setup: string, query: string): Cell[][] | undefined {
    if (setup !== loaded) engine.load(setup);
    loaded = setup;
    try {
      return engine.rows(query);
    } catch {
      // Some errors leave an engine unusable until it starts afresh.
      loaded = undefined;
      return undefined;
    }
  }
  return {
    title,
    vocabulary,
    async agreementOf(each, subject) {
      const { error } = subject.original;
      if (each.engineSetup === undefined) return 'not in the engine';
      if (error?.kind === 'unsupported') return 'we refuse by name';
      const theirs = ask(each.engineSetup, each.query);
      if (!theirs) return error ? 'both fail' : 'only the engine fails';
      if (error && each.mayFail) return 'only we fail, in an open order of evaluation';
      if (error) throw new Error(`Only ${title} answers: ${error.message}`);
      if (hasRows(subject, theirs)) return 'same rows';
      if (doubtAbout(subject, theirs.length)) return 'other rows, in an open order';
      throw new Error(`${title} has other rows: ${JSON.stringify(theirs)}`);
    },
    close: async () => engine.close?.(),
  };
}
