import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import sirv from 'sirv';
import { InputError } from './exit.ts';

/** NULL on a telephone's keys. */
export const DEFAULT_PORT = 6855;

/** Any other name means that a foreign page has pointed its own domain at this machine. */
const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;

export function localUrl(port: number): string {
  return `http://127.0.0.1:${port}/`;
}

export function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}

function createSiteServer(folder: string): Server {
  // sirv lists the files once, and no address can reach a file outside that list.
  const serveFile = sirv(folder, { etag: true, maxAge: 0 });
  return createServer((request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    if (!LOOPBACK_HOST.test(request.headers.host ?? '')) {
      response.writeHead(403).end('nullscope answers only to localhost and 127.0.0.1.\n');
    } else if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else {
      serveFile(request, response);
    }
  });
}

async function listen(server: Server, port: number): Promise<Server> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return server;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${code})`;
    throw new InputError(`Port ${port} ${cause}. Choose another with --port.`);
  }
}

/** Without a port, takes the default one, or any free one if that is in use. */
export async function serveSite(folder: string, port?: number): Promise<Server> {
  if (!existsSync(path.join(folder, 'index.html'))) {
    throw new InputError(`The playground is not built in ${folder}. Run npm run build.`);
  }
  const server = createSiteServer(folder);
  if (port !== undefined) return listen(server, port);
  return listen(server, DEFAULT_PORT).catch(() => listen(server, 0));
}
