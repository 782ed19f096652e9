import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request, type RequestOptions, type Server } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { localUrl, portOf, serveSite } from './serve.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'nullscope-'));
const site = path.join(folder, 'site');
let server: Server;

beforeAll(async () => {
  mkdirSync(site);
  writeFileSync(path.join(site, 'index.html'), 'the page');
  writeFileSync(path.join(site, 'worker.js'), '');
  writeFileSync(path.join(folder, 'outside.txt'), 'not the page');
  server = await serveSite(site, 0);
});

afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

function statusOf(options: RequestOptions): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port: portOf(server), ...options }, (response) => {
      resolve(response.resume().statusCode);
    })
      .on('error', reject)
      .end();
  });
}

it('serves the site on loopback', async () => {
  const url = localUrl(portOf(server));
  expect(server.address()).toMatchObject({ address: '127.0.0.1' });
  expect(await (await fetch(url)).text()).toBe('the page');
  expect((await fetch(`${url}worker.js`)).headers.get('content-type')).toContain('javascript');
});

it.each(['/../outside.txt', '/%2e%2e/outside.txt', '/%', '//', '/constructor', '/__proto__'])(
  'has nothing at %s',
  async (address) => expect(await statusOf({ path: address })).toBe(404),
);

it('refuses other host names and methods', async () => {
  expect(await statusOf({ headers: { host: 'other.example' } })).toBe(403);
  expect(await statusOf({ method: 'POST' })).toBe(405);
});

it('says when the port is taken or the site is not built', async () => {
  await expect(serveSite(site, portOf(server))).rejects.toThrow('is in use');
  await expect(serveSite(folder, 0)).rejects.toThrow('is not built');
});
