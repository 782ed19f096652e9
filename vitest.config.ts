import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{engine,app,cli}/**/*.test.{ts,tsx}'],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    // Only a hang should fail a test, never a slow machine.
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
});
