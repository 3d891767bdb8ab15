// A long edition in the middle of its work: two witnesses, and some thousands of edits.
import { cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { Command } from '../core/edits/command';
import { FULL_STYLE } from '../core/marks/style';
import { addressOf, type Address } from '../core/text/address';
import { PLAIN_LAYOUT } from '../formats/write/writer';
import { openBare } from './desk';
import { bare, passagesIn, print, quantile, repeated } from './support';

const CHARACTERS = 600_000;
const EDITS = 3000;
const RUNS = 5;

/** Of the whole machine, since the model and the export have processes of their own. */
const cpuSeconds = (): number =>
  cpus().reduce((sum, { times }) => sum + times.user + times.sys + times.nice, 0) / 1000;

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export async function edition(paths: string[]): Promise<void> {
  const gold = repeated(await passagesIn(paths), CHARACTERS);
  const { id, api, book, settled, close } = await openBare(gold);
  for (const [siglum, every] of [['宋', 173] as const, ['元', 211] as const]) {
    const text = [...gold.map(bare).join('\n')]
      .map((unit, at) => (at % every === 0 && unit !== '\n' ? '某' : unit))
      .join('');
    const file = { name: `${siglum}.txt`, bytes: Buffer.from(text) };
    await api.addWitness(id, siglum, [file], { lines: 'paragraphs' });
  }

  const passages = book.document.state.blocks
    .map(({ passages }) => passages[0]!)
    .filter(({ units }) => units.length > 20);
  let made = 0;
  /** Two characters, each time in another part of the book. */
  function nextPlace(): { from: Address; to: Address } {
    const passage = passages[(made++ * 7919) % passages.length]!;
    const gap = 1 + ((made * 31) % (passage.units.length - 4));
    return { from: addressOf(passage, gap), to: addressOf(passage, gap + 2) };
  }
  const send = (command: Command) => api.command(id, command, null);
  const key = () => send({ type: 'mark', at: nextPlace().to, mark: '，' });
  const remark = { kind: 'emendation', reading: '某某', collation: '據文意改。' } as const;
  while (made < EDITS)
    await (made % 10 === 0 ? send({ type: 'remark', ...nextPlace(), remark }) : key());

  const exportWord = () => api.exportText(id, 'docx', FULL_STYLE, PLAIN_LAYOUT, true, null);
  await exportWord();
  const figures = new Map<string, number[]>();
  const record = (name: string, seconds: number): unknown =>
    figures.set(name, [...(figures.get(name) ?? []), seconds]);

  for (let run = 0; run < RUNS; run++) {
    // The open book's own suggesting and collating are no part of an export.
    await settled().then(() => api.collation(id));
    await key();
    const before = cpuSeconds();
    await exportWord();
    record('an export after one more decision (CPU)', cpuSeconds() - before);

    let isExporting = true;
    const exporting = exportWord().finally(() => (isExporting = false));
    const waits: number[] = [];
    do {
      // A key that comes while the engine is busy waits too, so the clock starts when it is due.
      waits.push((await secondsFor(() => setTimeout(100).then(key))) - 0.1);
    } while (isExporting);
    await exporting;
    record('the slowest key during an export', Math.max(...waits));

    await api.closeBook(id);
    await setTimeout(1000);
    const reopen = () => api.openBook(id).then(() => api.watch(id, [nextPlace().from]));
    record('reopening, to editable text', await secondsFor(reopen));
    const keyAfter = async (pause: number) =>
      (await secondsFor(() => setTimeout(pause).then(key))) - pause / 1000;
    record('the first key after reopening', await keyAfter(100 * run));
    await setTimeout(3000);
    record('T', await secondsFor(() => send({ type: 'divide', how: 'note', ...nextPlace() })));
    record('the first key after T', await keyAfter(100 * run));
  }
  print([
    ['seconds', 'median', 'worst'],
    ...[...figures].map(([name, all]) => [name, quantile(all, 0.5), quantile(all, 1)]),
  ]);
  close();
}
