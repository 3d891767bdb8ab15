import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** This file and every bundle lie one folder below the package's root. */
export const PACKAGE_ROOT = join(__dirname, '..');

/** ONNX Runtime opens models by itself, so a packaged app keeps them outside its archive. */
export const SHIPPED_MODELS = join(
  PACKAGE_ROOT.replace(/app\.asar$/, 'app.asar.unpacked'),
  'models',
);

/** The folder of the library, its backups and the scholar's own models. */
export const homeFolder = (): string =>
  resolve(process.env.JUDOU_HOME || envPaths('Judou', { suffix: '' }).data);
