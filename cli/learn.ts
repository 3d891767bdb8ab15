import { basename, resolve } from 'node:path';
import { Command } from 'commander';
import { Refusal } from '../core/messages/refusal';
import { gapsIn } from '../core/learning/folds';
import { goldLesson, lessonsOf, sourceOf, type Taught } from '../core/learning/lessons';
import type { Lesson } from '../core/model/book-counts';
import type { Vocabulary } from '../core/model/vocabulary';
import type { AuthorId } from '../core/spans/span';
import { AuthorStore } from '../engine/library/authors';
import { Punctuator } from '../engine/models/punctuator';
import { readGold, type Gold } from '../engine/pipelines/gold';
import { nextVersionIn, writeAdaptation } from '../engine/pipelines/learn/adaptation';
import { decidedBooks, libraryLessons } from '../engine/pipelines/learn/from-library';
import { learn } from '../engine/pipelines/learn/learn';
import { libraryIn, type Database } from '../engine/library/database';
import { readingLibrary } from '../engine/library/reading';
import { homeFolder } from '../engine/paths';
import type { ReadOptions } from '../formats/source';
import { readingOf, usingModel, withModel, withReading, type ModelFlags } from './options';
import { deliver, say, table, withProgress, WrongCall } from './terminal';

function goldLessons(gold: readonly Gold[], vocabulary: Vocabulary): Taught[] {
  const works = new Map<string, Lesson[]>();
  for (const { provenance, passages } of gold)
    for (const lesson of passages.flatMap((passage) => goldLesson(vocabulary, passage) ?? []))
      if (!works.get(provenance.work)?.push(lesson)) works.set(provenance.work, [lesson]);
  return Array.from(works, ([title, lessons]) => ({ title, lessons }));
}

/** One person may have several libraries, and so be several authors of one name. */
function authorsCalled(db: Database, name: string): AuthorId[] {
  const all = new AuthorStore(db).all();
  const found = name === 'me' ? all.slice(0, 1) : all.filter((author) => author.name === name);
  const known = new Set(['me', ...all.flatMap((author) => author.name || [])]);
  if (found.length === 0)
    throw new Refusal(`${name}: the library has no such author; it has ${[...known].join(', ')}`);
  return found.map(({ id }) => id);
}

export const learnCommand = (): Command =>
  withModel(
    withReading(
      new Command('learn')
        .description('adapt the model to punctuated texts, or to your corrections')
        .argument('[gold...]'),
    ),
  )
    .requiredOption('-o, --output <folder>', 'the model folder to write')
    .option('--from-library', "learn from the library's confirmed gaps")
    .option(
      '--author <name>',
      'only from those that this author confirmed; "me" is the library\'s own',
    )
    .action(
      async (
        paths: string[],
        flags: ReadOptions &
          ModelFlags & { output: string; fromLibrary?: boolean; author?: string },
      ) => {
        if (paths.length > 0 === Boolean(flags.fromLibrary))
          throw new WrongCall('give either punctuated files or --from-library');
        if (flags.author !== undefined && !flags.fromLibrary)
          throw new WrongCall('--author goes with --from-library');
        const version = await nextVersionIn(flags.output);
        const gold = await readGold(paths, readingOf(flags));
        await usingModel(flags, async (inUse, processor) => {
          // A model that cannot be loaded is no loss.
          const replaced =
            version > 1
              ? await Punctuator.load(flags.output, processor).catch(() => undefined)
              : undefined;
          const library = flags.fromLibrary ? libraryIn(homeFolder()) : undefined;
          const gather = async (db?: Database) => {
            const authors =
              db && flags.author !== undefined ? authorsCalled(db, flags.author) : undefined;
            const taughtTo = async ({ vocabulary }: Punctuator): Promise<Taught[]> =>
              db
                ? libraryLessons(db, decidedBooks(db), vocabulary, authors)
                : goldLessons(gold, vocabulary);
            const taught = await taughtTo(inUse);
            const others =
              replaced && replaced.fingerprint !== inUse.fingerprint
                ? [{ model: replaced, lessons: lessonsOf(await taughtTo(replaced)) }]
                : [];
            return { taught, others };
          };
          const { taught, others } = await (library
            ? readingLibrary(library, ({ db }) => gather(db))
            : gather());
          const learned = await withProgress((progress) =>
            learn(inUse, processor, lessonsOf(taught), progress, others),
          ).catch((error: unknown) => {
            throw error instanceof Refusal
              ? new Refusal(`${library ?? paths.join(', ')}: ${error.message}`)
              : error;
          });
          const { before, after, better, gaps, against } = learned;
          await deliver(
            undefined,
            [],
            [
              table([
                [`held out of ${gaps} characters`, 'break F1', 'mark F1'],
                ['before', before.break.toFixed(1), before.mark.toFixed(1)],
                ['after', after.break.toFixed(1), after.mark.toFixed(1)],
              ]),
            ],
          );
          if (!better && version > 1)
            return say(
              `learning did not help against ${against}, so ${flags.output} is left as it was`,
            );
          // The folder is still written, so that a script which goes on to use it keeps working.
          if (!better)
            say(`learning did not help, so ${flags.output} punctuates as ${against} does`);
          const { lessons, head, phrases } = better ? learned : inUse.learned;
          await writeAdaptation(
            flags.output,
            { name: basename(resolve(flags.output)), version },
            better ? taught.map(sourceOf) : [sourceOf({ title: against, lessons })],
            inUse.network,
            {
              ...learned,
              lessons,
              head,
              phrases,
              gaps: gapsIn(lessons),
              after: better ? after : before,
            },
          );
        });
      },
    );
