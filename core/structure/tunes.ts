// The tunes of the 欽定詞譜, and the headings that name them.
import table from './tunes.json';

/** One way to fill a tune. */
export interface Pattern {
  /** Each line's length, and whether it ends as a 句, a 讀 or a 韻. */
  readonly lines: readonly (readonly [size: number, end: string])[];
  readonly size: number;
  /** How many Song 詞 are known to break so. */
  readonly count: number;
}

const TUNES: Readonly<Record<string, string>> = table.patterns;
const NAMES: Readonly<Record<string, string>> = table.names;
const FORMS: Readonly<Record<string, string>> = table.forms;

const LONGEST_NAME = 9;
const SAME_TUNE =
  /^(又|前調|前调|前腔|同前|其?[一二三四五六七八九十]+( |$)|其[一二三四五六七八九十]|第.[體体])/;
/** A copyist may drop or add so many characters. */
export const SLIPS = 2;

function patternOf(lines: string, count: number): Pattern {
  const parsed = Array.from(
    lines.matchAll(/(\d+)(.)/g),
    ([, size, end]) => [Number(size), end!] as const,
  );
  return { lines: parsed, size: parsed.reduce((sum, [size]) => sum + size, 0), count };
}

const parsed = new Map<string, readonly Pattern[]>();

/**
 * A tune's patterns, and their stanzas, which a file may set as paragraphs. Where several tunes go
 * by one name, `tune` lists them with slashes.
 */
export function patternsOf(tune: string): readonly Pattern[] {
  if (!parsed.has(tune))
    parsed.set(
      tune,
      tune
        .split('/')
        .flatMap((one) => TUNES[one]?.split(' ') ?? [])
        .flatMap((entry) => {
          const [lines, count] = entry.split('×') as [string, string];
          const stanzas = lines.includes('/') ? lines.split('/') : [];
          return [lines, ...stanzas].map((some) => patternOf(some, Number(count)));
        }),
    );
  return parsed.get(tune)!;
}

let bySize: Map<number, Pattern[]> | undefined;

/** Of every tune, the whole patterns of this length. */
export function patternsOfSize(size: number): readonly Pattern[] {
  if (!bySize) {
    bySize = new Map();
    for (const entry of Object.values(TUNES).join(' ').split(' ')) {
      const [lines, count] = entry.split('×') as [string, string];
      const pattern = patternOf(lines, Number(count));
      bySize.set(pattern.size, [...(bySize.get(pattern.size) ?? []), pattern]);
    }
  }
  return bySize.get(size) ?? [];
}

export const fitsTune = (tune: string, size: number): boolean =>
  patternsOf(tune).some(
    (pattern) => Math.abs(pattern.size - size) <= Math.min(SLIPS, pattern.size / 24),
  );

function tuneAtStart(text: string): string | undefined {
  const folded = Array.from(text.slice(0, LONGEST_NAME), (form) => FORMS[form] ?? form);
  for (let size = folded.length; size > 1; size--) {
    const name = folded.slice(0, size).join('');
    if (Object.hasOwn(NAMES, name)) return NAMES[name];
  }
  return undefined;
}

/** The tune that a heading names, or that it carries on from `earlier` as 又 and 前調 do. */
export function tuneAfter(earlier: string | undefined, heading: string): string | undefined {
  const words = heading.replace(/^[●◎○△■《〈]+/, '').split(/[ ·》〉]|[調调]寄|右[調调]/);
  const named = words.slice(0, 4).map(tuneAtStart).find(Boolean);
  return named ?? (SAME_TUNE.test(words[0]!) ? earlier : undefined);
}
