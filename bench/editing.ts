/** Whether a long time of editing grows the heaps of the page and its workers. */
import type { CDPSession, Page } from '@playwright/test';
import { closeBrowser, openExample, visit } from './browser.ts';
import { report } from './measure.ts';

/** Each half is an edit every ten seconds, for an hour. */
const EDITS = 360;
const SETTLING_MS = 2000;

interface Usage {
  readonly usedSize: number;
}

/** No two are alike, and the verdicts take turns, so that each has been drawn before it is replaced. */
function editNumber(n: number): { query: string; verdict: string } {
  const start = `SELECT name, ${n} AS edit_${n} FROM customers WHERE id`;
  return [
    { query: `${start} IN (SELECT customer_id FROM orders)`, verdict: 'same' },
    { query: `${start} NOT IN (SELECT customer_id FROM orders)`, verdict: 'different' },
    { query: `${start} = unknown_${n}`, verdict: 'error' },
  ][n % 3];
}

async function edit(page: Page, from: number, to: number): Promise<void> {
  for (let n = from; n < to; n++) {
    const { query, verdict } = editNumber(n);
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText(query);
    await page.locator(`[data-verdict=${verdict}]`).waitFor({ state: 'attached' });
  }
}

/** Playwright has no session for a worker, so commands go to any target through the page's. */
async function heapOf(session: CDPSession, targetId: string): Promise<number> {
  const { sessionId } = await session.send('Target.attachToTarget', { targetId });
  async function ask(method: string): Promise<Usage> {
    const reply = new Promise<Usage>((resolve) => {
      session.on('Target.receivedMessageFromTarget', ({ message }) => {
        const { result } = JSON.parse(message) as { result?: Usage };
        if (result) resolve(result);
      });
    });
    const message = JSON.stringify({ id: 1, method });
    await session.send('Target.sendMessageToTarget', { sessionId, message });
    return reply;
  }
  await ask('HeapProfiler.collectGarbage');
  const { usedSize } = await ask('Runtime.getHeapUsage');
  await session.send('Target.detachFromTarget', { sessionId });
  return usedSize / 2 ** 20;
}

/** In megabytes. */
async function heaps(page: Page): Promise<{ page: number; workers: number }> {
  await page.waitForTimeout(SETTLING_MS);
  const session = await page.context().newCDPSession(page);
  const sizes = { page: 0, workers: 0 };
  for (const { type, targetId } of (await session.send('Target.getTargets')).targetInfos) {
    if (type === 'page') sizes.page += await heapOf(session, targetId);
    if (type === 'worker') sizes.workers += await heapOf(session, targetId);
  }
  return sizes;
}

const [early, late] = await visit(async (page) => {
  await openExample(page);
  await page.locator('[data-editor=query] .view-lines').click();
  await edit(page, 0, EDITS);
  const first = await heaps(page);
  await edit(page, EDITS, 2 * EDITS);
  return [first, await heaps(page)];
});
console.table({ early, late });
const growth = (late.page + late.workers) / (early.page + early.workers);
report(`Memory after ${2 * EDITS} edits beside ${EDITS}`, growth, 1.1);

await closeBrowser();
