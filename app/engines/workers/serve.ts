/** What the three engines' workers share: downloading, starting, and staying off the network. */
import { expose } from 'comlink';
import type { Job, Reply } from '../../../engine/protocol.ts';
import { runJob, type Driver } from '../drivers/driver.ts';

export interface EngineWorker {
  /** Downloads the engine's files and starts it. Gives its version. */
  start(urls: readonly string[], onProgress: (bytes: number) => void): Promise<string>;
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
export function serve(open: (files: ArrayBuffer[]) => Promise<Driver>): void {
  let driver: Driver;
  const worker: EngineWorker = {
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
      driver = await Promise.race([open(files), dropped]);
      cutOffNetwork();
      return driver.version;
    },
    run: (job) => runJob(driver, job),
  };
  expose(worker);
}
