/** Runs exported sqllogictests on DataFusion, through its Python package. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { shortened } from '../../base/wording.ts';
import { runnerColumns } from '../../export/slt/columns.ts';
import type { ExportCase } from './cases.ts';
import { exportCase, type Outcome } from './outcome.ts';
import { linesOf, readExported } from './runner.ts';

const DRIVER = fileURLToPath(new URL('runOnDatafusion.py', import.meta.url));
const LONGEST_MESSAGE = 150;
/** A bug may make a recursion endless. */
const PATIENCE_MS = 20_000;

type Reply =
  { letters: string; rows: string[][] } | { refused: 'setup' | 'query'; message: string };

/** The runner takes any run of spaces for one. */
function spaced(lines: readonly string[]): string {
  return JSON.stringify(lines.map((line) => line.trim().replaceAll(/\s+/g, ' ')));
}

export class Datafusion {
  private readonly python: string;

  constructor(python: string) {
    this.python = python;
  }

  private runPython(args: readonly string[], input = ''): string {
    return execFileSync(this.python, args, { input, encoding: 'utf8', timeout: PATIENCE_MS });
  }

  version(): string {
    const program = 'import datafusion; print(datafusion.__version__)';
    return `DataFusion ${this.runPython(['-c', program]).trim()}`;
  }

  check(scenario: ExportCase): Outcome {
    const { text, trial, setup } = exportCase(scenario, {
      format: 'sqllogictest',
      flavour: 'datafusion',
    });
    const test = readExported(text);
    const reply = JSON.parse(this.runPython([DRIVER], JSON.stringify(test.statements))) as Reply;
    if ('refused' in reply) {
      return {
        kind: reply.refused === 'setup' ? 'fault' : 'engine',
        detail: shortened(reply.message, LONGEST_MESSAGE),
      };
    }
    if (reply.letters !== test.letters) {
      return { kind: 'fault', detail: `Its types are ${reply.letters}, not ${test.letters}.` };
    }
    const lines = linesOf(reply.rows, test, ' ');
    if (spaced(lines) === spaced(test.expected)) return { kind: 'right' };

    const { written: plan, optimized: answer } = trial;
    const columns = runnerColumns({ sql: scenario.query, plan, answer }, setup, 'datafusion');
    const wrongRows = answer.rows.map((row) => columns.map((column, i) => column.text(row[i])));
    if (trial.verdict === 'different' && spaced(lines) === spaced(linesOf(wrongRows, test, ' '))) {
      return { kind: 'engine', detail: "It gives the bug's rows, so the test fails as it should." };
    }
    return {
      kind: 'fault',
      detail: `It gives ${JSON.stringify(lines)}, not ${JSON.stringify(test.expected)}.`,
    };
  }
}
