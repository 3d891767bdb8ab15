// Each message by its English: in traditional characters, then in simplified.
import { books } from './engine/books';
import { causes } from './engine/causes';
import { classifying } from './engine/classifying';
import { files } from './engine/files';
import { learning } from './engine/learning';
import { library } from './engine/library';
import { proofreading } from './engine/proofreading';
import { mergedFiles } from './engine/merging';
import { reading } from './engine/reading';
import { scanFiles } from './engine/scan-files';
import { searching } from './engine/searching';
import { references } from './engine/references';
import { analysis } from './screens/analysis';
import { backups } from './screens/backups';
import { batch } from './screens/batch';
import { comparing } from './screens/comparing';
import { editor } from './screens/editor';
import { handIn } from './screens/hand-in';
import { layers } from './screens/layers';
import { merging } from './screens/merging';
import { models } from './screens/models';
import { otherBooks } from './screens/references';
import { review } from './screens/review';
import { scans as scanScreens } from './screens/scans';
import { shell } from './screens/shell';
import { steps } from './screens/steps';
import { style } from './screens/style';
import { volumes } from './screens/volumes';

export const messages = {
  ...analysis,
  ...backups,
  ...batch,
  ...comparing,
  ...editor,
  ...handIn,
  ...layers,
  ...merging,
  ...models,
  ...otherBooks,
  ...review,
  ...scanScreens,
  ...shell,
  ...steps,
  ...style,
  ...volumes,
};

export type Message = keyof typeof messages;

/** What the engine says, by its code. */
export const engineMessages: Partial<Record<string, readonly [string, string]>> = {
  ...books,
  ...causes,
  ...classifying,
  ...files,
  ...learning,
  ...library,
  ...proofreading,
  ...mergedFiles,
  ...reading,
  ...references,
  ...scanFiles,
  ...searching,
};
