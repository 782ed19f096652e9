import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{engine,app,cli}/**/*.test.{ts,tsx}'],
    // Only a hang should fail a test, never a slow machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
