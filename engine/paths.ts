import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** This file and every bundle lie one folder below the package's root. */
export const PACKAGE_ROOT = join(__dirname, '..');

/** A packaged app keeps some files outside its archive, such as models, which ONNX Runtime opens by itself. */
export const UNPACKED_ROOT = PACKAGE_ROOT.replace(/app\.asar$/, 'app.asar.unpacked');

export const SHIPPED_MODELS = join(UNPACKED_ROOT, 'models');

/** The folder of the library, its backups and the scholar's own models. */
export const homeFolder = (): string =>
  resolve(process.env.JUDOU_HOME || envPaths('Judou', { suffix: '' }).data);
