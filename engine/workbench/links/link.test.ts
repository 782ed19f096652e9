import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeLink, encodeLink, LinkError } from './link.ts';

const state = {
  scenario: {
    setup: "CREATE TABLE t (a TEXT);\r\nINSERT INTO t VALUES ('ü😀'), (NULL);",
    query: 'SELECT a FROM t WHERE a NOT IN (SELECT a FROM t)',
    options: { bugs: ['a-bug'], budget: 10, disabledRules: ['a-rule'], disabledGuards: ['a'] },
  },
  view: { step: 1, fixed: ['another-bug'] },
};
const link = encodeLink(state);

function linkOf(json: string): string {
  return `#v1.${deflateSync(json).toString('base64url')}`;
}

function noise(length: number): string {
  let seed = 1;
  return Array.from({ length }, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return String.fromCharCode(35 + (seed % 57));
  }).join('');
}

describe('a link', () => {
  it('restores the scenario and the view', () => {
    expect(decodeLink(link)).toEqual(state);
  });

  it('restores any text, lone surrogates included', () => {
    const text = fc.array(fc.nat(0xffff)).map((units) => String.fromCharCode(...units));
    const restores = fc.property(text, text, (setup, query) => {
      const scenario = { setup, query, options: {} };
      expect(decodeLink(encodeLink({ scenario }))).toEqual({ scenario, view: {} });
    });
    fc.assert(restores, { seed: 1, numRuns: 50 });
  });

  it('restores a scenario wherever the slices of its payload fall', () => {
    for (let length = 1220; length < 1300; length++) {
      const scenario = { setup: noise(length), query: '', options: {} };
      expect(decodeLink(encodeLink({ scenario })).scenario).toEqual(scenario);
    }
  });

  it('is plain zlib, both ways', () => {
    const json = inflateSync(Buffer.from(link.slice('#v1.'.length), 'base64url')).toString();
    expect(JSON.parse(json)).toEqual(state);
    expect(decodeLink(linkOf(json))).toEqual(state);
  });

  it('is refused wherever it is cut', () => {
    for (let length = '#v1'.length; length < link.length; length++) {
      expect(() => decodeLink(link.slice(0, length))).toThrow(/cut (short|off)/);
    }
  });

  it('never opens another scenario when a letter is changed', () => {
    for (let index = '#v1.'.length; index < link.length; index++) {
      const changed = link.slice(0, index) + (link[index] === 'A' ? 'B' : 'A');
      let outcome: unknown;
      try {
        outcome = decodeLink(changed + link.slice(index + 1));
      } catch (error) {
        outcome = error;
      }
      expect([expect.any(LinkError), state]).toContainEqual(outcome);
    }
  });

  it.each([
    ['#v2.abc', /newer version/],
    ['#v1.not base64!', /damaged/],
    ['#section', /not a link/],
    [linkOf('{'), /does not hold a scenario/],
    [linkOf('{"scenario":{"setup":1}}'), /does not hold a scenario/],
    [linkOf('{"scenario":{"setup":"","query":"","options":{"x":1}}}'), /option that is not known/],
    [linkOf(' '.repeat(20_000_000)), /more than 5 MB/],
  ])('says what is wrong with bad link %#', (hash, message) => {
    expect(() => decodeLink(hash)).toThrow(message);
  });

  it('is not made when it could not be opened', () => {
    const encoding = (setup: string) => (): string =>
      encodeLink({ scenario: { setup, query: '', options: {} } });
    expect(encoding('ü'.repeat(3_000_000))).toThrow(/over 5 MB/);
    expect(encoding(noise(2_200_000))).toThrow(/2,000,000 characters/);
  });
});
