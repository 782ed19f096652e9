import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { WorkerQueue } from './workerQueue.ts';

/** A worker that the test can finish calls on, hang or kill. */
interface FakeWorker {
  readonly started: string[];
  readonly finish: Map<string, () => void>;
  readonly die: () => void;
  responds: boolean;
  terminated: boolean;
}

let workers: FakeWorker[];
let answersWhileWaiting: boolean;
let queue: WorkerQueue<FakeWorker>;

function task(name: string): (worker: FakeWorker) => Promise<string> {
  return (worker) =>
    new Promise((resolve) => {
      worker.started.push(name);
      worker.finish.set(name, () => resolve(name));
    });
}

async function wait(milliseconds = 0): Promise<void> {
  await vi.advanceTimersByTimeAsync(milliseconds);
}

async function finish(name: string): Promise<void> {
  await wait();
  workers.at(-1)!.finish.get(name)!();
  await wait();
}

/** Starts a call and abandons it once the worker is busy with it. */
async function abandon(name: string): Promise<void> {
  const control = new AbortController();
  const call = queue.call(task(name), { signal: control.signal });
  await wait();
  control.abort();
  await expect(call).rejects.toThrow('abandoned');
}

beforeEach(() => {
  vi.useFakeTimers();
  workers = [];
  answersWhileWaiting = false;
  queue = new WorkerQueue<FakeWorker>((die) => {
    const worker = { started: [], finish: new Map(), die, responds: true, terminated: false };
    workers.push(worker);
    return {
      api: worker,
      answersWhileWaiting,
      ping: () => (worker.responds ? Promise.resolve() : new Promise(() => {})),
      terminate: () => (worker.terminated = true),
    };
  });
});

afterEach(() => vi.useRealTimers());

it('lets a wanted call take as long as it needs', async () => {
  const call = queue.call(task('long'), { givesWay: true });
  await wait(600_000);
  await finish('long');
  expect(await call).toBe('long');
  expect(workers).toHaveLength(1);
});

it('keeps the worker when an abandoned call ends soon', async () => {
  await abandon('old');
  void queue.call(task('new'));
  await finish('old');
  await wait(10_000);
  expect(workers.map((worker) => worker.started)).toEqual([['old', 'new']]);
});

it('replaces a worker that is stuck on an abandoned call, and skips stale calls', async () => {
  await abandon('runaway');
  await abandon('stale');
  void queue.call(task('new'));
  await wait(300);
  expect(workers.map((worker) => worker.started)).toEqual([['runaway'], ['new']]);
  expect(workers[0].terminated).toBe(true);
});

it('spares a worker that waits for its code, until it gets busy', async () => {
  answersWhileWaiting = true;
  await abandon('downloading');
  await wait(10_000);
  expect(workers[0].terminated).toBe(false);
  workers[0].responds = false;
  await wait(600);
  expect(workers[0].terminated).toBe(true);
});

it('waits longer for a worker whose caches are costly', async () => {
  queue.setRefillTime(5000);
  await abandon('runaway');
  await wait(4999);
  expect(workers[0].terminated).toBe(false);
  await wait(1);
  expect(workers[0].terminated).toBe(true);
});

it('starts a long call over after the calls that it held up', async () => {
  const long = queue.call(task('long'), { givesWay: true });
  await wait();
  void queue.call(task('quick'));
  await wait(300);
  await finish('quick');
  await finish('long');
  expect(await long).toBe('long');
  expect(workers[1].started).toEqual(['quick', 'long']);
});

it('replaces a worker that died in silence', async () => {
  void queue.call(task('first'));
  await finish('first');
  workers[0].responds = false;
  const second = queue.call(task('second'));
  await wait(2000);
  await finish('second');
  expect(await second).toBe('second');
});

it('gives up on a call that outlives two workers', async () => {
  const call = queue.call(task('fatal'));
  await wait();
  workers[0].die();
  await wait();
  workers[1].die();
  await expect(call).rejects.toThrow('twice in a row');
  expect(workers.map((worker) => worker.started)).toEqual([['fatal'], ['fatal']]);
});
