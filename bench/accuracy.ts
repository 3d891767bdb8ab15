// What `judou evaluate` does not show: the gains from known marks, and the costs of script and int8.
import { Converter } from 'opencc-js';
import type { Passage } from '../core/text/book';
import type { Existing } from '../core/marks/givens';
import { labelOf, stopOf } from '../core/text/marks';
import { freshProof, marksAt, sourceMarksAt, type Proof } from '../core/marks/proof';
import { StopCounts } from '../core/scoring/counts';
import { Network } from '../engine/models/network';
import { Punctuator } from '../engine/models/punctuator';
import { Driver, USUAL_SETTINGS } from '../engine/suggesting/driver';
import { loadModel, passagesIn, print, processor } from './support';

const AFTER_CURSOR = 10;
const cursorIn = ({ units }: Passage): number => Math.floor(units.length / 2);
const afresh = (passage: Passage): Proof => freshProof(0, passage);

/** Each passage is read by itself, as it is `given`. */
async function score(
  punctuator: Punctuator,
  passages: readonly Passage[],
  given = afresh,
  scored: (passage: Passage, gap: number) => boolean = () => true,
  existing: Existing = 'redo',
): Promise<number[]> {
  const counts = new StopCounts();
  const driver = new Driver(punctuator, { ...USUAL_SETTINGS, existing, follows: false });
  for (const passage of passages)
    for await (const [proof] of driver.through([[given(passage)]]))
      for (let gap = 1; gap <= passage.units.length; gap++)
        if (scored(passage, gap))
          counts.add(
            labelOf(stopOf(sourceMarksAt(passage, gap))),
            labelOf(stopOf(marksAt(proof!, gap))),
          );
  return Object.values(counts.figures()).map(({ f1 }) => f1);
}

function respelt(passages: readonly Passage[], convert: (text: string) => string): Passage[] {
  return passages.map((passage) => {
    const units = Array.from(convert(passage.units.join('')));
    return units.length === passage.units.length ? { ...passage, units } : passage;
  });
}

export async function accuracy(paths: string[]): Promise<void> {
  const punctuator = await loadModel();
  const passages = (await passagesIn(paths)).filter(({ units }) => units.length >= 10);
  const { folder, manifest } = punctuator.network;
  const float = new Punctuator(
    await Network.load(folder, {
      ...manifest,
      files: { ...manifest.files, cpu: manifest.files.gpu },
    }),
    processor,
  );
  const upToCursor = (passage: Passage): Proof => ({
    ...afresh(passage),
    decisions: new Map(
      Array.from({ length: cursorIn(passage) + 1 }, (_, gap) => [
        gap,
        { marks: sourceMarksAt(passage, gap), review: 'confirmed', answered: null },
      ]),
    ),
  });
  const nearCursor = (passage: Passage, gap: number): boolean =>
    gap > cursorIn(passage) && gap <= cursorIn(passage) + AFTER_CURSOR;
  const circles = (passage: Passage): Proof => {
    const gaps = [...passage.gaps].map(
      ([gap, source]) =>
        [
          gap,
          {
            ...source,
            marks: stopOf(source.marks) ? [{ ...source.marks[0]!, mark: '。' as const }] : [],
          },
        ] as const,
    );
    return afresh({ ...passage, gaps: new Map(gaps) });
  };
  const traditional = respelt(passages, Converter({ from: 'cn', to: 'tw' }));
  print([
    ['', 'break F1', 'mark F1'],
    ['as it is', ...(await score(punctuator, passages))],
    ['the float file', ...(await score(float, passages))],
    ['traditional', ...(await score(punctuator, traditional))],
    [
      'simplified',
      ...(await score(punctuator, respelt(traditional, Converter({ from: 'tw', to: 'cn' })))),
    ],
    [
      'upgraded from 。 alone',
      ...(await score(punctuator, passages, circles, undefined, 'upgrade')),
    ],
    ['after a cursor, nothing known', ...(await score(punctuator, passages, afresh, nearCursor))],
    [
      'after a cursor, all before it known',
      ...(await score(punctuator, passages, upToCursor, nearCursor)),
    ],
  ]);
}
