// The choices that several screens offer.
import { t } from './words';

export const targets = () =>
  [
    ['same', t('The source’s own format')],
    ['docx', 'Word (DOCX)'],
    ['txt', t('Plain text')],
    ['html', t('Web page (HTML)')],
    ['tei', t('Digital edition (TEI)')],
    ['jsonl', t('Data for programs (JSONL)')],
    ['csv', t('Spreadsheet (CSV)')],
  ] as const;
export const markSets = () =>
  [
    ['all', t('Full punctuation')],
    ['stops', t('Stops only')],
    ['judou', t('句讀: 。 at every break')],
  ] as const;
export const quoteShapes = () =>
  [
    ['corner', '「」『』'],
    ['curly', '“ ” ‘ ’'],
  ] as const;
export const existingMarks = () =>
  [
    ['keep', t('Keep them')],
    ['upgrade', t('Keep the breaks, choose the stops anew')],
    ['redo', t('Start afresh')],
  ] as const;
export const lineModes = () =>
  [
    ['auto', t('Automatic')],
    ['paragraphs', t('A paragraph to a line')],
    ['wrapped', t('Wrapped to a column')],
  ] as const;
export const themes = () =>
  [
    ['system', t('As the system')],
    ['light', t('Light')],
    ['dark', t('Dark')],
  ] as const;

/** Each in its own language, for someone who cannot read the present one. */
export const LANGUAGES = [
  ['zh-Hant', '繁體中文'],
  ['zh-Hans', '简体中文'],
  ['en', 'English'],
] as const;
