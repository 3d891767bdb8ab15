/** The 点号, in the order of the model's labels. Label 0 is no stop. */
export const STOPS = ['，', '。', '、', '；', '：', '？', '！'] as const;
export const OPENERS = ['「', '『', '“', '‘', '《', '〈'] as const;
/** Each closes the opener at the same index. */
export const CLOSERS = ['」', '』', '”', '’', '》', '〉'] as const;
/** Entered by the scholar or found in a source. Only the dot is suggested, within a title. */
export const CONNECTIVES = ['·', '——', '……'] as const;
export const MARKS = [...STOPS, ...OPENERS, ...CLOSERS, ...CONNECTIVES] as const;

export type Stop = (typeof STOPS)[number];
export type Mark = (typeof MARKS)[number];
export type PairKind = 'quote' | 'title';
export type Origin = 'source' | 'model' | 'transfer' | 'scholar';

const indexIn = (marks: readonly Mark[], mark: Mark): number => marks.indexOf(mark);

export const isStop = (mark: Mark): mark is Stop => indexIn(STOPS, mark) >= 0;
export const isOpener = (mark: Mark): boolean => indexIn(OPENERS, mark) >= 0;
export const isCloser = (mark: Mark): boolean => indexIn(CLOSERS, mark) >= 0;
export const endsSentence = (mark: Mark | undefined): boolean =>
  mark === '。' || mark === '？' || mark === '！';

const PAIR_KINDS = new Map<Mark, PairKind>(
  [...OPENERS, ...CLOSERS].map((mark) => [mark, '《》〈〉'.includes(mark) ? 'title' : 'quote']),
);

export const pairKind = (mark: Mark): PairKind | undefined => PAIR_KINDS.get(mark);

export const closerOf = (opener: Mark): Mark => CLOSERS[indexIn(OPENERS, opener)]!;
export const openerOf = (end: Mark): Mark => OPENERS[indexIn(CLOSERS, end)] ?? end;

/** A gap's marks, as those that lean on the unit before and those that lean on the next. */
export function sides<T extends { readonly mark: Mark }>(
  marks: readonly T[],
): [readonly T[], readonly T[]] {
  const cut = marks.findIndex(({ mark }) => isOpener(mark));
  return cut < 0 ? [marks, []] : [marks.slice(0, cut), marks.slice(cut)];
}

/** The opener of a pair that lies inside `depth` others of its kind. They alternate. */
export const openerAt = (kind: PairKind, depth: number): Mark =>
  (kind === 'quote' ? (['「', '『'] as const) : (['《', '〈'] as const))[depth % 2]!;

/** A gap's stop is its first. */
export function stopOf(marks: readonly { readonly mark: Mark }[]): Stop | undefined {
  for (let at = 0; at < marks.length; at++) {
    const { mark } = marks[at]!;
    if (isStop(mark)) return mark;
  }
  return undefined;
}

export const labelOf = (stop: Stop | undefined): number => (stop ? STOPS.indexOf(stop) + 1 : 0);

const OTHER_SPELLINGS: Partial<Record<Mark, string>> = {
  '，': ',﹐︐',
  '。': '.｡．﹒︒',
  '、': '､﹑︑',
  '；': ';﹔︔',
  '：': ':﹕︰︓',
  '？': '?﹖︖',
  '！': '!﹗︕',
  '「': '｢﹁',
  '」': '｣﹂',
  '『': '﹃',
  '』': '﹄',
  '《': '︽',
  '》': '︾',
  '〈': '\u2329︿',
  '〉': '\u232a﹀',
  '·': '‧・•',
  '——': '—―─',
  '……': '…⋯',
};

/** The mark that each character stands for in a source, half-width and vertical forms included. */
export const MARK_SPELT: ReadonlyMap<string, Mark> = new Map(
  MARKS.flatMap((mark) => [...mark, ...(OTHER_SPELLINGS[mark] ?? '')].map((form) => [form, mark])),
);
