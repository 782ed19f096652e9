import { expose, wrap } from 'comlink';
import { expect, it, onTestFinished } from 'vitest';
import { sendingEdits } from './longTexts.ts';

const LONG = 'row 😀\n'.repeat(50_000);

it('sends a long text once, and gives each call and reply its own version', async () => {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const sizes: number[] = [];
  for (const port of [port1, port2]) {
    port.addEventListener('message', ({ data }) => sizes.push(JSON.stringify(data).length));
  }
  const api = {
    append: ({ setup }: { setup: string }, end: unknown) => ({ setup: setup + String(end) }),
  };
  expose(api, sendingEdits(port1));
  const remote = wrap<typeof api>(sendingEdits(port2));

  const texts = [LONG, LONG, LONG.replace('😀', '😁'), LONG.slice(7), 'short', LONG];
  const replies = await Promise.all(texts.map((setup, i) => remote.append({ setup }, i)));
  expect(replies).toEqual(texts.map((text, i) => ({ setup: text + i })));
  expect(sizes.filter((size) => size > 1000)).toHaveLength(1);

  await expect(remote.append({ setup: `never ${LONG}` }, () => {})).rejects.toThrow('cloned');
  expect(await remote.append({ setup: LONG }, '!')).toEqual({ setup: `${LONG}!` });
  expect(await remote.append({ setup: `${LONG}!` }, '?')).toEqual({ setup: `${LONG}!?` });
  expect(await remote.append({ setup: `${LONG}!.` }, '')).toEqual({ setup: `${LONG}!.` });
});
