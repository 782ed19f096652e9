import { existsSync } from 'node:fs';
import path from 'node:path';
import { defineConfig } from '@playwright/test';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Undefined leaves Playwright to use its own. */
function findBrowser(): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM || candidates.find((file) => existsSync(file));
}

const port = Number(process.env.E2E_PORT ?? 4317);
const site = process.env.E2E_SITE ?? 'dist/site';
// A sub-path, as on most static hosts.
const baseURL = `http://127.0.0.1:${port}/nullscope/`;

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findBrowser() },
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort --base /nullscope/ --outDir "${site}"`,
    url: baseURL,
  },
});
