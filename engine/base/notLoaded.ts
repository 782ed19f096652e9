/**
 * The page's worker starts without the code that few scenarios need: see scripts/deferredCode.mjs.
 * A call into that code throws this, so that the engine itself can stay synchronous.
 * @public
 */
export class NotLoaded extends Error {
  readonly load: () => Promise<void>;

  constructor(load: () => Promise<void>) {
    super('This code has not been fetched yet.');
    this.load = load;
  }
}

type Method = (...args: never[]) => unknown;

/** The same methods, each of which starts over once any code that it lacked has been fetched. */
export function loadingOnDemand<Api extends Record<string, Method>>(api: Api): Api {
  const patient =
    (method: Method): Method =>
    async (...args) => {
      try {
        return await method(...args);
      } catch (error) {
        if (!(error instanceof NotLoaded)) throw error;
        await error.load();
        return method(...args);
      }
    };
  const methods = Object.entries(api).map(([name, method]) => [name, patient(method)]);
  return Object.fromEntries(methods) as Api;
}
