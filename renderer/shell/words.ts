import { spell, type Phrase } from '../../core/messages/phrase';
import { engineMessages, messages, type Message } from '../locales';
import { app } from './app.svelte';

export type { Message };

export function locale(): 'en' | 'zh-Hant' | 'zh-Hans' {
  const chosen = app.started ? app.preferences.locale : 'system';
  if (chosen !== 'system') return chosen;
  const { language, script } = new Intl.Locale(navigator.language).maximize();
  return language !== 'zh' ? 'en' : script === 'Hant' ? 'zh-Hant' : 'zh-Hans';
}

const script = (): 0 | 1 => (locale() === 'zh-Hant' ? 0 : 1);

/** A message is known by its English. Each `{0}`, `{1}` and so on takes a value. */
export function t(message: Message, ...values: (string | number)[]): string {
  const text = locale() === 'en' ? message : messages[message][script()];
  return text.replace(/\{(\d)\}/g, (_, nth: string) =>
    values[Number(nth)]!.toLocaleString(locale()),
  );
}

/** What the engine said, in the window's language. */
export const said = (phrase: Phrase): string =>
  locale() === 'en'
    ? spell(phrase)
    : spell(phrase, (code) => engineMessages[code]?.[script()] ?? code);

/** For a model's own label, which is translated if it is one of the shipped ones. */
export function named(label: string): string {
  const words = label.replaceAll('_', ' ');
  if (!Object.hasOwn(messages, words)) return label;
  return t(words as Message).replace('cleaness', 'cleanliness');
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
export const when = (time: string): string =>
  new Date(time).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' });
