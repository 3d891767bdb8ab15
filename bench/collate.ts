// `npm run bench collate FOLDER`. The folder holds base.txt, the witnesses as *.txt, and gold.jsonl.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Converter } from 'opencc-js/t2cn';
import variants from '../core/text/tables/variants.json';
import { print, SCRATCH, timed, written } from './support';

const simplify = Converter({ from: 't', to: 'cn' });

interface Found {
  readonly base: string;
  readonly reading: string;
  readonly witness: string;
  readonly start: number;
  readonly end: number;
  readonly kind?: string;
}

/** An addition meets whatever touches its gap. */
const meet = (a: Found, b: Found): boolean =>
  a.witness === b.witness &&
  (a.start === a.end || b.start === b.end
    ? a.start <= b.end && b.start <= a.end
    : a.start < b.end && b.start < a.end);

function scored(gold: readonly Found[], all: readonly Found[]): number[] {
  const found = all.filter(({ kind }) => kind !== 'form');
  const share = (some: readonly Found[], others: readonly Found[]): number =>
    (100 * some.filter((one) => others.some((other) => meet(one, other))).length) / some.length;
  const key = ({ witness, start, end }: Found): string => `${witness}:${start}:${end}`;
  const wanted = new Set(gold.map(key));
  const exact = found.filter((one) => wanted.has(key(one))).length;
  return [share(gold, found), share(found, gold), (200 * exact) / (gold.length + found.length)];
}

export async function collate([folder = '.', ...others]: string[]): Promise<void> {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  const lines = (text: string): Found[] =>
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as Found);
  const gold = lines(read('gold.jsonl'));
  const names = readdirSync(folder).filter((name) => name.endsWith('.txt') && name !== 'base.txt');
  let seed = 1;
  const random = (): number => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const formOf = new Map(
    Array.from(
      (variants.graphic + variants.simplified).matchAll(/(.)(.)/gu),
      ([, form, standard]) => [standard, form],
    ),
  );
  const reparagraphed = (text: string): string =>
    text
      .replace(/\n/g, '')
      .replace(/./gu, (character) => character + (random() < 0.005 ? '\n' : ''));
  const respellings: Record<string, (text: string) => string> = {
    'as they are': (text) => text,
    'half respelt, reparagraphed': (text) =>
      reparagraphed(
        text.replace(/./gu, (character) => (random() < 0.5 && formOf.get(character)) || character),
      ),
    'simplified, reparagraphed': (text) => reparagraphed(simplify(text)),
  };
  const out = join(SCRATCH, 'out.json');
  const rows = Object.entries(respellings).map(([how, respell]) => {
    const witnesses = names.map((name) => written(name, respell(read(name))));
    const { cpu } = timed('collate', join(folder, 'base.txt'), ...witnesses, '--json', '-o', out);
    // Simplified script cannot tell 贊 from 讚, so those readings are no longer in the witness.
    const left = how.startsWith('simplified')
      ? gold.filter(({ base, reading }) => simplify(base) !== simplify(reading))
      : gold;
    return [
      how,
      ...scored(left, (JSON.parse(readFileSync(out, 'utf8')) as { variants: Found[] }).variants),
      cpu,
    ];
  });
  // Another collator's variants, in the form of the gold.
  for (const path of others) rows.push([path, ...scored(gold, lines(readFileSync(path, 'utf8')))]);
  print([['witnesses', 'recall', 'precision', 'exact F1', 'CPU s'], ...rows]);

  // Each further copy is enciphered, or is left to repeat the first, which is harder to align.
  const copies = (name: string, count: number, step: number): string =>
    Array.from({ length: count }, (_, nth) =>
      read(name).replace(/[\u4e00-\u9fff]/g, (character) =>
        String.fromCharCode(0x4e00 + ((character.charCodeAt(0) - 0x4e00 + step * nth) % 0x5200)),
      ),
    ).join('');
  const sizes = [
    [1, 0],
    [5, 7],
    [11, 7],
    [22, 7],
    [11, 0],
  ].map(([count, step]) => {
    const [base, witness] = ['base.txt', names[0]!].map((name) =>
      written(name, copies(name, count!, step!)),
    );
    const { cpu, peakMegabytes } = timed('collate', base!, witness!, '--json', '-o', out);
    const { length } = (JSON.parse(readFileSync(out, 'utf8')) as { variants: Found[] }).variants;
    return [
      count! * read('base.txt').length,
      step ? 'no' : count! > 1 ? 'yes' : 'no',
      length,
      cpu,
      peakMegabytes,
    ];
  });
  print([['characters', 'repeats', 'variants', 'CPU s', 'MB'], ...sizes]);
}
