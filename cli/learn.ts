import { basename, resolve } from 'node:path';
import { Command } from 'commander';
import { Refusal } from '../core/messages/refusal';
import { goldLesson } from '../core/learning/lessons';
import { readGold } from '../engine/pipelines/gold';
import { nextVersionIn, writeAdaptation } from '../engine/pipelines/learn/adaptation';
import { libraryLessons } from '../engine/pipelines/learn/from-library';
import { learn } from '../engine/pipelines/learn/learn';
import { libraryIn, openDatabase } from '../engine/library/database';
import { BookStore } from '../engine/library/books';
import { homeFolder } from '../engine/paths';
import type { ReadOptions } from '../formats/source';
import { readingOf, usingModel, withModel, withReading, type ModelFlags } from './options';
import { deliver, say, table, withProgress, WrongCall } from './terminal';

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
    .action(
      async (
        paths: string[],
        flags: ReadOptions & ModelFlags & { output: string; fromLibrary?: boolean },
      ) => {
        if (paths.length > 0 === Boolean(flags.fromLibrary))
          throw new WrongCall('give either punctuated files or --from-library');
        await nextVersionIn(flags.output);
        const gold = await readGold(paths, readingOf(flags));
        await usingModel(flags, async ({ network }, processor) => {
          const db = flags.fromLibrary
            ? await openDatabase(libraryIn(homeFolder()), { mustExist: true })
            : undefined;
          const { lessons, from } = db
            ? libraryLessons(
                db,
                new BookStore(db)
                  .cards()
                  .flatMap(({ id, removedAt, decided }) => (removedAt || !decided ? [] : id)),
                network.vocabulary,
              )
            : {
                lessons: gold.flatMap(({ passages }) =>
                  passages.flatMap((passage) => goldLesson(network.vocabulary, passage) ?? []),
                ),
                from: [...new Set(gold.map(({ provenance }) => provenance.work))],
              };
          db?.close();
          const learned = await withProgress((progress) =>
            learn(network, processor, lessons, progress),
          ).catch((error: unknown) => {
            throw error instanceof Refusal
              ? new Refusal(`${db?.name ?? paths.join(', ')}: ${error.message}`)
              : error;
          });
          const { before, after, better, gaps } = learned;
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
          // The folder is still written, so that a script which goes on to use it keeps working.
          if (!better && (await nextVersionIn(flags.output)) > 1)
            return say(`learning did not help, so ${flags.output} is left as it was`);
          if (!better)
            say(`learning did not help, so ${flags.output} punctuates as the base model does`);
          await writeAdaptation(
            flags.output,
            basename(resolve(flags.output)),
            from,
            network,
            better ? learned : { ...learned, lessons: [], head: undefined, after: before },
          );
        });
      },
    );
