/** Runs a job on any of the real engines. */
import { isStackOverflow } from '../../../engine/base/limits.ts';
import type { Job, Reply, ReplyRows } from '../../../engine/protocol.ts';
import { messageOf } from '../../ui/messageOf.ts';

type Soon<Result> = Result | Promise<Result>;

/** Each method throws the engine's own error. */
export interface Driver {
  readonly version: string;
  /** Starts from an empty database. */
  load(statements: readonly string[]): Soon<void>;
  query(sql: string, mostRows: number): Soon<ReplyRows>;
  /** In a form that the reader of pasted plans knows. */
  explain(sql: string): Soon<string>;
}

/** A crash is no answer, and leaves the engine unfit for the next job. */
function wordsOf(error: unknown): string {
  const isCrash = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  if (isCrash || isStackOverflow(error)) throw error;
  return messageOf(error);
}

async function replyTo(driver: Driver, sql: string, mostRows: number): Promise<Reply> {
  let plan: string | undefined;
  try {
    // A query that fails on its rows still has a plan.
    plan = await driver.explain(sql);
  } catch (error) {
    // The query itself is about to be refused, in words that do not mention EXPLAIN.
    wordsOf(error);
  }
  try {
    return { plan, answer: await driver.query(sql, mostRows) };
  } catch (error) {
    return { plan, answer: { refused: 'query', message: wordsOf(error) } };
  }
}

export async function runJob(driver: Driver, { setup, queries, mostRows }: Job): Promise<Reply[]> {
  try {
    await driver.load(setup);
  } catch (error) {
    const message = wordsOf(error);
    return queries.map(() => ({ answer: { refused: 'setup', message } }));
  }
  const replies: Reply[] = [];
  for (const sql of queries) replies.push(await replyTo(driver, sql, mostRows));
  return replies;
}
