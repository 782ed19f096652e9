import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { requireBrowser } from './scripts/browser.mjs';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/server.ts',
  fullyParallel: true,
  // Tests mostly wait, so the default of half the cores would leave a small machine idle.
  workers: Math.min(availableParallelism(), 4),
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: process.env.E2E_URL,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    serviceWorkers: 'block',
    // CHROMIUM, or else a browser of this machine.
    launchOptions: { executablePath: requireBrowser() },
  },
});
