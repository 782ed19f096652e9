import { expect, it } from 'vitest';
import { hashOf, isLoopback, linkBase } from './address.ts';

it('points links at the public address when there is one', () => {
  const here = 'http://localhost:4173/app/#bug=a';
  expect(linkBase(undefined, here).href).toBe('http://localhost:4173/app/');
  expect(linkBase('https://example.org/sql/', here).href).toBe('https://example.org/sql/');
});

it.each([
  ['localhost', true],
  ['app.localhost', true],
  ['127.0.0.2', true],
  ['[::1]', true],
  ['localhost.example.org', false],
  ['192.168.0.5', false],
])('knows whether %s is this computer', (host, expected) => {
  expect(isLoopback(new URL(`http://${host}/`))).toBe(expected);
});

it.each([
  'https://example.org/sql/#v1.ab-c_',
  ' #v1.ab\n  -c_\n',
  '[the bug](https://example.org/#v1.ab-c_).',
  '<https://example.org/%23v1.ab-c_>',
  'https://example.org/?from=slides#v1.ab-c_?utm_source=mail&id=1',
  '#v1.ab-c_%22.%20',
])('finds the hash in %j', (pasted) => {
  expect(hashOf(pasted)).toBe('#v1.ab-c_');
});

it('reads an escaped equals sign', () => {
  expect(hashOf('#lesson%3Dnot-in.')).toBe('#lesson=not-in');
});

it('refuses an address with no hash', () => {
  expect(() => hashOf('https://example.org/')).toThrow(/#v1\./);
});
