// What a library gives to train on. Only confirmed gaps, and names that were read, are ever here.
import {
  addressBefore,
  END,
  addressOf,
  leansOnNext,
  type Address,
  type Stretch,
} from '../../core/text/address';
import { spanOf } from '../../core/edits/edit';
import { withoutBrokenSourcePairs } from '../../core/edits/redone';
import { spell } from '../../core/marks/excerpt';
import { sides, STOPS, stopOf } from '../../core/text/marks';
import { marksAt, reviewOf, sourceMarksAt, storedAt, type Proof } from '../../core/marks/proof';
import { isReadForNames, namesOf } from '../../core/marks/names';
import { overlap } from '../../core/spans/placing';
import { csvLines } from '../../formats/write/csv';
import { jsonLines } from '../../formats/write/jsonl';
import type { Document } from './document';

/** Days as YYYY-MM-DD in local time, both included. */
export interface Period {
  readonly since?: string;
  readonly until?: string;
}

function within({ since, until }: Period, time: string): boolean {
  const date = new Date(time);
  const day = new Date(date.getTime() - 60_000 * date.getTimezoneOffset())
    .toISOString()
    .slice(0, 10);
  return day >= (since ?? day) && day <= (until ?? day);
}

const isConfirmed = ({ decisions }: Proof, gap: number): boolean =>
  decisions.get(gap)?.review === 'confirmed';

/** The passages with any confirmed gap whose last decision falls in the period. */
function workedOn(document: Document, period: Period): Proof[] {
  const times = new Map<Address, string>();
  if (period.since ?? period.until)
    for (const { gaps, madeAt } of document.journal.edits())
      for (const { address } of gaps) times.set(address, madeAt);
  return withoutBrokenSourcePairs(document.state)
    .whole()
    .filter((proof) => {
      const confirmed = [...proof.decisions.keys()].filter(
        (gap) => gap > 0 && isConfirmed(proof, gap),
      );
      const last = confirmed.reduce(
        (latest, gap) => [latest, times.get(addressOf(proof.passage, gap)) ?? ''].sort()[1]!,
        '',
      );
      return (
        proof.passage.kind !== 'heading' && confirmed.length > 0 && (!last || within(period, last))
      );
    });
}

/** A passage's text, and its names in code points of that. `marksOf` gives each gap's marks. */
function labelled(proof: Proof, marksOf: (gap: number) => string) {
  const { units } = proof.passage;
  const [starts, ends]: [number[], number[]] = [[], []];
  let [text, length] = ['', 0];
  const add = (more: string): number => ((text += more), (length += Array.from(more).length));
  units.forEach((unit, at) => (starts.push(add(marksOf(at))), ends.push(add(unit))));
  add(marksOf(units.length));
  const typed =
    (type: string) =>
    ({ from, to }: Stretch) =>
      [starts[from]!, ends[to - 1]!, type] as const;
  const names = namesOf(proof, false);
  const confirmed = names.filter(({ state }) => state === 'confirmed');
  const isRead =
    confirmed.length === names.length && isReadForNames(proof, { from: 0, to: units.length });
  const spans = [
    ...confirmed.map(typed('name')),
    ...(proof.rejectedNames ?? [])
      .filter((name) => !confirmed.some((line) => overlap(line, name)))
      .map(typed('rejected')),
  ];
  return { text, spans: spans.sort((a, b) => a[0] - b[0]), labelled: isRead ? ['name'] : [] };
}

const hasNames = (row: ReturnType<typeof labelled>): boolean =>
  row.spans.length + row.labelled.length > 0;

/** The source's marks and the confirmed ones. A pair may have been confirmed or deleted from its other end. */
function sureMarks(proof: Proof, gap: number): string {
  const marks = storedAt(proof, gap)?.marks ?? sourceMarksAt(proof.passage, gap);
  return spell(
    marks.filter(
      (placed) => placed.origin === 'source' || reviewOf(proof, gap, placed) === 'confirmed',
    ),
  );
}

/**
 * Each passage that has a confirmed or a rejected name, or was read for names, as the trainer reads
 * names. It counts for a period if anything in it was decided then.
 */
export function namedPassagesOf(document: Document, period: Period): string {
  const [{ journal, record }, state] = [document, withoutBrokenSourcePairs(document.state)];
  let proofs = state.blocks.flatMap((block) => block.proofs);
  if (period.since ?? period.until) {
    const worked = new Set<Proof | undefined>();
    for (const { gaps, spans, madeAt } of journal.edits())
      if (within(period, madeAt))
        for (const at of [
          ...gaps.map(({ address }) => address),
          ...spans.map((change) => spanOf(change).from),
        ])
          worked.add(state.locate(at)?.proof);
    proofs = proofs.filter((proof) => worked.has(proof));
  }
  return jsonLines(
    proofs.flatMap((proof) => {
      const row = labelled(proof, (gap) => sureMarks(proof, gap));
      const { kind, page } = proof.passage;
      return hasNames(row) ? { source: record.title, work: record.title, kind, page, ...row } : [];
    }),
  );
}

/** Passages whose every gap is confirmed: as corpus JSONL, or a unit and its stop to a line. */
export function goldOf(document: Document, period: Period, to: 'jsonl' | 'txt'): string {
  const whole = workedOn(document, period).filter((proof) =>
    proof.passage.units.every((_, unit) => isConfirmed(proof, unit + 1)),
  );
  if (to === 'txt')
    return whole
      .map(
        (proof) =>
          `${proof.passage.units.map((unit, at) => `${unit}\t${stopOf(marksAt(proof, at + 1)) ?? 'O'}\n`).join('')}\n`,
      )
      .join('');
  return jsonLines(
    whole.map((proof) => {
      const { kind, page } = proof.passage;
      const opening = proof.decisions.has(0)
        ? marksAt(proof, 0)
        : marksAt({ ...proof, suggestion: null }, 0);
      const row = labelled(proof, (gap) => spell(gap === 0 ? opening : marksAt(proof, gap)));
      return {
        work: document.record.title,
        kind,
        page,
        ...(hasNames(row) ? row : { text: row.text }),
      };
    }),
  );
}

/** Partly confirmed passages too: the stop after each unit is "" for none, and null if unconfirmed. */
export const lessonsOf = (document: Document, period: Period): string =>
  jsonLines(
    workedOn(document, period).map((proof) => {
      const { kind, units } = proof.passage;
      return {
        work: document.record.title,
        kind,
        units,
        stops: units.map((_, unit) =>
          isConfirmed(proof, unit + 1) ? (stopOf(marksAt(proof, unit + 1)) ?? '') : null,
        ),
      };
    }),
  );

export const DECISIONS_HEADER =
  '\ufeffbook,file,offset,time,action,review,before,marks,after,suggested,model\n';

/** A record for each gap that each standing edit decided, oldest first. */
export function* decisionsOf(
  document: Document,
  period: Period,
  to: 'jsonl' | 'csv',
): Generator<string> {
  for (const { action, madeAt, gaps } of document.journal.edits()) {
    if (!within(period, madeAt)) continue;
    const byAddress = new Map(gaps.map((change) => [change.address, change]));
    const records = gaps.flatMap(({ address, after, context }) => {
      const place = document.state.locate(address);
      if (!after || !place) return [];
      const { passage } = place.proof;
      // An opening half is told with its closing half.
      if (addressOf(passage, place.gap) !== address && byAddress.has(addressOf(passage, place.gap)))
        return [];
      const [closing, opening] =
        address === addressOf(passage, place.gap) ? [after, undefined] : [undefined, after];
      const other =
        place.gap > 0 && place.gap < passage.units.length ? addressBefore(passage, place.gap) : END;
      const rest =
        opening ??
        (byAddress.has(other) ? byAddress.get(other)!.after : document.journal.state.at(other));
      const { answered } = after;
      return {
        book: document.record.title,
        file: document.files[passage.file]!.name,
        offset:
          (leansOnNext(address) ? passage.starts[place.gap] : passage.ends[place.gap - 1]) ??
          passage.ends.at(-1)!,
        time: madeAt,
        action,
        review: after.only ? 'pair' : after.review,
        before: context?.before ?? null,
        marks: spell([
          ...(closing?.marks ?? sides(marksAt(place.proof, place.gap))[0]),
          ...(rest?.marks ?? []),
        ]),
        after: context?.after ?? null,
        suggested: answered && spell(answered.marks),
        model: answered?.model ?? null,
        chances:
          answered &&
          Object.fromEntries(
            ['none', ...STOPS].map((stop, label) => [stop, answered.chances[label]]),
          ),
      };
    });
    yield to === 'jsonl'
      ? jsonLines(records)
      : csvLines(records.map((record) => Object.values(record).slice(0, -1)));
  }
}
