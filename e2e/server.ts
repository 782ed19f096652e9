/** A static host for the built site. It takes any free port, so runs never collide. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { POLICY } from '../scripts/securityPolicy.mjs';

/** A sub-path, as on most static hosts. */
const FOLDER = '/nullscope/';

export const SITE = process.env.E2E_SITE ?? 'dist/site';

export interface Host {
  readonly url: string;
  readonly stop: () => void;
}

export async function startHost(site: string): Promise<Host> {
  const serveFile = sirv(site, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(FOLDER)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(FOLDER.length - 1);
    response.setHeader('Content-Security-Policy', POLICY);
    serveFile(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Playwright's global setup. Its workers read the address from the environment. */
export default async function hostForAllTests(): Promise<() => void> {
  const { url, stop } = await startHost(SITE);
  process.env.E2E_URL = url;
  return stop;
}
