/** What the workers of the real engines and the solver share: downloading, starting, and staying off the network. */
import { expose } from 'comlink';
import type { Job, Reply } from '../../../engine/protocol.ts';
import { runJob, type Driver } from '../drivers/driver.ts';

export interface Startable {
  /** Downloads its files and starts it. Gives its version, if it tells one. */
  start(urls: readonly string[], onProgress: (bytes: number) => void): Promise<string | undefined>;
}

export interface EngineWorker extends Startable {
  run(job: Job): Promise<Reply[]>;
}

async function download(url: string, onChunk: (bytes: number) => void): Promise<ArrayBuffer> {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`The site answered ${status} for one of its files.`);
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, controller) {
      onChunk(chunk.byteLength);
      controller.enqueue(chunk);
    },
  });
  const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
  return new Response(unpacked).arrayBuffer();
}

/** Whatever the SQL asks of the engine, the worker has nothing left to ask it with. */
function cutOffNetwork(): void {
  function refuse(): never {
    throw new Error('The engines have no network access.');
  }
  Object.assign(globalThis, { fetch: refuse, XMLHttpRequest: refuse, WebSocket: refuse });
}

/** `open` gets the engine's files, in the order of their addresses. */
export function startable(open: (files: ArrayBuffer[]) => Promise<string | undefined>): Startable {
  return {
    async start(urls, onProgress) {
      let received = 0;
      const files = await Promise.all(
        urls.map((url) => download(url, (bytes) => onProgress((received += bytes)))),
      );
      cutOffNetwork();
      // The engines' loaders drop some errors, and would leave this call waiting for ever.
      const dropped = new Promise<never>((_, reject) => {
        addEventListener('unhandledrejection', ({ reason }) => reject(reason), { once: true });
      });
      const version = await Promise.race([open(files), dropped]);
      cutOffNetwork();
      return version;
    },
  };
}

export function serve(open: (files: ArrayBuffer[]) => Promise<Driver>): void {
  let driver: Driver;
  const worker: EngineWorker = {
    ...startable(async (files) => {
      driver = await open(files);
      return driver.version;
    }),
    run: (job) => runJob(driver, job),
  };
  expose(worker);
}
