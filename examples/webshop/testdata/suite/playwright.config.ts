import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: '.',
  workers: 1,
  use: {
    baseURL: process.env['QAGEN_BASE_URL'] ?? 'http://127.0.0.1:3000',
    launchOptions: { executablePath: process.env['QAGEN_CHROMIUM'] },
  },
});
