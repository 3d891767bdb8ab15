import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { valuesIn } from '../core/merging/deciding';
import { describeAgainst, siteOfKeys, type Version } from '../core/merging/describing';
import { spell } from '../core/messages/phrase';
import type { Span } from '../core/spans/span';
import { readBytes, refuseToOverwrite } from '../engine/files';
import { BOOK_EXTENSION } from '../engine/library/book-file';
import { mergeFiles } from '../engine/merging/files';
import type { Plan } from '../engine/merging/incoming';
import { deliver, say, STANDARD, WrongCall } from './terminal';

function wordsOfSpan(span: Span, subject: string): string {
  const not = span.state === 'rejected' ? 'not ' : '';
  if (span.kind === 'emendation')
    return `${subject && `（${subject}）`}${span.reading && `〔${span.reading}〕`}${span.collation}`;
  if (span.kind === 'variant') return not + (span.collation || subject);
  if (span.kind === 'comment') return span.text;
  if (span.kind === 'underline') return `${not}${span.line} ${subject}`;
  if (span.kind === 'stage') return span.stage;
  return `${span.kind} ${span.kind === 'layer' ? (span.layer ?? 'none') : subject}`.trim();
}

function wordsOfOther(other: Version['others'][number]): string {
  if ('reply' in other) return other.reply.text;
  if ('witness' in other) return `${other.witness.siglum} ${other.witness.name}`;
  if ('pair' in other) return other.pair.join('=');
  if ('regularised' in other) return other.regularised.join('→');
  return 'standard' in other ? other.standard : 'resolved';
}

const wordsOf = ({ marks, spans, others }: Version): string =>
  [
    ...spans.map(({ span, subject }) => wordsOfSpan(span, subject)),
    ...others.map(wordsOfOther),
    marks,
  ]
    .filter(Boolean)
    .join('; ');

const conflictsOf = ({ state, conflicts }: Plan) =>
  conflicts
    .map(valuesIn)
    .map((values) => ({ values, site: siteOfKeys(state, values.keys()) }))
    .sort((a, b) => a.site - b.site)
    .map(({ values }) => {
      const { page, kind, before, after, versions } = describeAgainst(state, values);
      return {
        page,
        kind,
        before,
        after,
        ours: wordsOf(versions[0]),
        theirs: wordsOf(versions[1]),
      };
    });

const shown = (words: string): string => words.replace(/\s+/g, ' ') || '∅';

function* asText(taken: number, conflicts: ReturnType<typeof conflictsOf>): Generator<string> {
  for (const { page, kind, before, after, ours, theirs } of conflicts)
    yield `${page ?? ''}\t${kind}\t${before}[${shown(ours)}|${shown(theirs)}]${after}\n`;
  yield `changes taken: ${taken}, conflicts: ${conflicts.length}\n`;
}

const FIELDS = ['taken', 'conflicts', 'page', 'kind', 'before', 'ours', 'theirs'];

const asJson = (taken: number, conflicts: ReturnType<typeof conflictsOf>): string =>
  `${JSON.stringify({ taken, conflicts }, FIELDS)}\n`;

export const mergeCommand = (): Command =>
  new Command('merge')
    .description("take a colleague's work into a book file; at a conflict ours stands")
    .argument('<ours>', 'a book file')
    .argument('<theirs>', 'a copy of it, or a Word document that was exported from it')
    .option('-o, --output <file>', 'the merged book file; without it, nothing is written')
    .option('--json', 'print the number of changes taken, and the conflicts, as JSON')
    .action(async (ours: string, theirs: string, flags: { output?: string; json?: boolean }) => {
      const { output } = flags;
      if (!ours.toLowerCase().endsWith(BOOK_EXTENSION))
        throw new WrongCall(`${ours}: the first file must be your book file, OURS.judou`);
      if (output === STANDARD) throw new WrongCall('the merged book needs a file: -o MERGED.judou');
      if (output !== undefined) await refuseToOverwrite(output, [ours, theirs]);
      // A merge keeps most of what it reads, so collecting as often as other commands do frees little.
      setFlagsFromString('--heap-growing-percent=200');
      const [bytes, plan] = await mergeFiles(
        { name: ours, bytes: await readBytes(ours) },
        { name: theirs, bytes: await readBytes(theirs) },
      );
      if (output !== undefined) await deliver(output, [ours, theirs], [bytes]);
      for (const line of plan.unplaced) say(`${theirs}: ${spell(line)}`);
      const [taken, conflicts] = [plan.patch.exchange.intake.taken.length, conflictsOf(plan)];
      await deliver(
        undefined,
        [],
        flags.json ? [asJson(taken, conflicts)] : asText(taken, conflicts),
      );
    });
