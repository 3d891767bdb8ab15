import { setApart, spell, type Phrase } from '../../core/messages/phrase';
import { engineMessages, messages, type Message } from '../locales';
import { labels } from '../locales/labels';
import { app } from './app.svelte';

export type { Message };

export function locale(): 'en' | 'zh-Hant' | 'zh-Hans' {
  const chosen = app.started ? app.preferences.locale : 'system';
  if (chosen !== 'system') return chosen;
  const { language, script } = new Intl.Locale(navigator.language).maximize();
  return language !== 'zh' ? 'en' : script === 'Hant' ? 'zh-Hant' : 'zh-Hans';
}

const script = (): 0 | 1 => (locale() === 'zh-Hant' ? 0 : 1);

const filled = (text: string, values: readonly (string | number)[]): string =>
  text.replace(/\{(\d)\}/g, (_, nth: string) => values[Number(nth)]!.toLocaleString(locale()));

/** A message is known by its English. Each `{0}`, `{1}` and so on takes a value. */
export const t = (message: Message, ...values: (string | number)[]): string =>
  filled(locale() === 'en' ? message : messages[message][script()], values);

/** English first. */
export const inEveryLanguage = (message: Message, ...values: string[]): string[] =>
  [message, ...messages[message]].map((text) => filled(text, values));

/** What the engine said, in the window's language. What has no translation is left to `Said`. */
export function said(phrase: Phrase): string {
  const { plain } = setApart(phrase);
  return locale() === 'en'
    ? spell(plain)
    : spell(plain, (code) => engineMessages[code]?.[script()] ?? code);
}

/** For a model's own label, which is translated if it is one of the shipped ones. */
export function named(label: string): string {
  const words = label.replaceAll('_', ' ');
  if (!Object.hasOwn(labels, words)) return label;
  return locale() === 'en'
    ? words.replace('cleaness', 'cleanliness')
    : labels[words as keyof typeof labels][script()];
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
export const when = (time: string): string =>
  new Date(time).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' });
