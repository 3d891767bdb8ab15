// The twin of `classify/tokens.py` in the trainer, which reads only an item's first piece.
import type { ClassifierManifest } from '../model/manifest';
import type { Item } from './items';

/** One window of an item. `parts` gives each token's line or character, or -1. */
export interface ItemWindow {
  readonly ids: readonly number[];
  readonly segments: readonly number[];
  readonly parts: readonly number[];
}

const ADDRESSEE = /(回复|回覆|\/\/)@[^:：@\n]{1,30}[:：]/gu;
const CLAUSE = /[^，,。！？!?；;～~\n]*[，,。！？!?；;～~\n]*/g;
const SHORTEST_SENTENCE = 14;

export const linesOf = (poem: string): string[] =>
  poem.split(/[|\s，。？！；、,.?!;]+/).filter(Boolean);

function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  for (const clause of text.match(CLAUSE)!.filter(Boolean))
    if (sentences.length > 0 && Array.from(sentences.at(-1)!).length < SHORTEST_SENTENCE)
      sentences[sentences.length - 1] += clause;
    else sentences.push(clause);
  return sentences;
}

/** Every token of the item's text is in exactly one piece. None is given for an empty text. */
export function piecesOf(
  item: Item,
  manifest: ClassifierManifest,
  tokenize: (text: string) => number[],
): ItemWindow[] {
  const has = (capability: string): boolean => manifest.capabilities.includes(capability);
  const { start, end } = manifest.tokens;
  const ids = (text = ''): number[] =>
    tokenize(has('cleanUp') ? text.replace(ADDRESSEE, '') : text);
  if (!item.text.trim()) return [];

  const parts = (
    manifest.head === 'tokens'
      ? Array.from(item.text)
      : has('lines')
        ? linesOf(item.text).map((line) => `${line}，`)
        : []
  ).map(ids);
  const bySentence = (): number[] =>
    sentencesOf(item.text)
      .flatMap((sentence) => [start, ...ids(sentence), end])
      .slice(1, -1);
  const body = has('bySentence') ? bySentence() : parts.length > 0 ? parts.flat() : ids(item.text);
  const owners = parts.flatMap((part, nth) => part.map(() => nth));
  const room = manifest.window - 2;
  const second = has('pairs') ? [end, ...ids(item.pair).slice(0, Math.floor(room / 2))] : [];
  const size = Math.ceil(body.length / Math.ceil(body.length / (room - second.length))) || 1;

  return Array.from({ length: Math.ceil(body.length / size) || 1 }, (_, nth) => {
    const own = body.slice(nth * size, (nth + 1) * size);
    let [left, right] = [[] as number[], second];
    if (has('context')) {
      const [before, after, spare] = [ids(item.before), ids(item.after), room - own.length];
      const kept = Math.min(before.length, Math.max(Math.floor(spare / 2), spare - after.length));
      [left, right] = [before.slice(before.length - kept), after.slice(0, spare - kept)];
    }
    const all = [start, ...left, ...own, ...right, end];
    const at = (index: number): number => index - 1 - left.length;
    const isOwn = (index: number): boolean => at(index) >= 0 && at(index) < own.length;
    return {
      ids: all,
      segments: all.map((_, index) =>
        Number(isOwn(index) ? has('context') : has('pairs') && at(index) > own.length),
      ),
      parts: all.map((_, index) => (isOwn(index) ? (owners[nth * size + at(index)] ?? -1) : -1)),
    };
  });
}
