/**
 * Sends calls to a worker one at a time, so that it always knows which call holds the worker up.
 * The worker keeps nothing but caches, so it can be replaced at any moment.
 */

export interface WorkerHandle<Api> {
  readonly api: Api;
  /** Settles when the worker has loaded and is not busy. */
  ping(): Promise<unknown>;
  /** Its ping is answered while a call only waits, as for its code to download. */
  readonly answersWhileWaiting?: boolean;
  terminate(): void;
}

export interface CallOptions {
  /** Rejects the call at once. The worker is replaced if it does not finish within the patience. */
  readonly signal?: AbortSignal;
  /** The call may run for long, so it gives way to other calls and then starts over. */
  readonly givesWay?: boolean;
}

interface Call<Api> extends CallOptions {
  readonly run: (api: Api) => Promise<void>;
  readonly reject: (reason: unknown) => void;
  deaths: number;
}

const LEAST_PATIENCE_MS = 300;
/** An idle worker that is silent for this long is dead. */
const PING_MS = 2000;

export class WorkerQueue<Api> {
  readonly #spawn: (onDeath: () => void) => WorkerHandle<Api>;
  #worker?: WorkerHandle<Api>;
  #loaded = false;
  #waiting: Call<Api>[] = [];
  #current?: Call<Api>;
  #patience = LEAST_PATIENCE_MS;
  #eviction?: ReturnType<typeof setTimeout>;

  constructor(spawn: (onDeath: () => void) => WorkerHandle<Api>) {
    this.#spawn = spawn;
  }

  call<Result>(task: (api: Api) => Promise<Result>, options: CallOptions = {}): Promise<Result> {
    const { signal } = options;
    let onAbort: () => void;
    return new Promise<Result>((resolve, reject) => {
      onAbort = (): void => {
        reject(new DOMException('The call was abandoned.', 'AbortError'));
        this.#advance();
      };
      if (signal?.aborted) return onAbort();
      signal?.addEventListener('abort', onAbort);
      const run = async (api: Api): Promise<void> => resolve(await task(api));
      this.#waiting.push({ ...options, run, reject, deaths: 0 });
      this.#advance();
    }).finally(() => signal?.removeEventListener('abort', onAbort));
  }

  /** Waiting for a call is worth as long as a new worker would take to refill its caches. */
  setRefillTime(milliseconds: number): void {
    this.#patience = Math.max(LEAST_PATIENCE_MS, milliseconds);
  }

  /** Ends the worker now. Calls that are still wanted go to the next one. */
  replace(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#loaded = false;
    if (this.#current) this.#waiting.unshift(this.#current);
    this.#release();
  }

  #release(): void {
    clearTimeout(this.#eviction);
    this.#eviction = undefined;
    this.#current = undefined;
    this.#advance();
  }

  #advance(): void {
    this.#waiting = this.#waiting.filter((call) => !call.signal?.aborted);
    if (this.#current) {
      if (this.#loaded && !this.#eviction && this.#isInTheWay()) this.#evictIfBusy();
      return;
    }
    const next = this.#waiting.find((call) => !call.givesWay) ?? this.#waiting[0];
    if (!next) return;
    this.#waiting = this.#waiting.filter((call) => call !== next);
    void this.#send(next);
  }

  /** A new worker would only have to start the download again, so one that answers is spared. */
  #evictIfBusy(): void {
    let hasAnswered = false;
    if (this.#worker?.answersWhileWaiting) {
      void this.#worker.ping().then(() => (hasAnswered = true));
    }
    this.#eviction = setTimeout(
      () => (hasAnswered ? this.#evictIfBusy() : this.replace()),
      this.#patience,
    );
  }

  #isInTheWay(): boolean {
    if (this.#current?.signal?.aborted) return true;
    return this.#current?.givesWay === true && this.#waiting.some((call) => !call.givesWay);
  }

  async #send(call: Call<Api>): Promise<void> {
    this.#current = call;
    const worker = (this.#worker ??= this.#spawn(() => this.#bury(worker)));

    if (this.#loaded) {
      // The ping is answered first, so the call need not wait for it.
      const silence = setTimeout(() => this.#bury(worker), PING_MS);
      void worker.ping().then(() => clearTimeout(silence));
    } else {
      // A worker that is still loading has no deadline, as the network may be slow.
      await worker.ping();
      if (worker !== this.#worker) return;
      this.#loaded = true;
    }

    if (!call.signal?.aborted) {
      this.#advance();
      await call.run(worker.api).catch(call.reject);
    }
    if (worker === this.#worker) this.#release();
  }

  #bury(worker: WorkerHandle<Api>): void {
    if (worker !== this.#worker) return;
    // One more try, since the call may not be what killed it.
    if (this.#current && ++this.#current.deaths > 1) {
      this.#current.reject(
        new Error('The engine could not be started, or stopped twice in a row.'),
      );
      this.#current = undefined;
    }
    this.replace();
  }
}
