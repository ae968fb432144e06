import { defineConfig } from '@playwright/test';

// The time-outs are short because the benchmark waits for many failures.
export default defineConfig({
  testDir: '.',
  workers: 1,
  expect: { timeout: 2000 },
  use: {
    baseURL: process.env['QAGEN_BASE_URL'] ?? 'http://127.0.0.1:3000',
    actionTimeout: 2000,
    navigationTimeout: 5000,
    launchOptions: { executablePath: process.env['QAGEN_CHROMIUM'] },
  },
});
