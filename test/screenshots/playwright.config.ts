import { defineConfig } from '@playwright/test';
import window from '../../playwright.config';

export default defineConfig({ ...window, testDir: '.', outputDir: '../../test-results/guide' });
