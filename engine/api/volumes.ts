import { z } from 'zod';
import { setStage } from '../../core/edits/staging';
import { countsOf } from '../../core/marks/tally';
import { isOpenQuery } from '../../core/spans/comments';
import { STAGES } from '../../core/spans/span';
import { address, index } from '../../rpc/schemas';
import { checked } from './checked';
import type { Connection } from './connection';

export const volumesApi = (connection: Connection) => ({
  /** Each 卷, with how far the work on it has come. */
  volumes: checked([index], (id) =>
    connection.inTurn(id, ({ document: { state } }) =>
      state.volumes.all.map((volume) => ({
        ...volume,
        ...countsOf(state.blocksOver(volume).flatMap((at) => state.blocks[at]!.proofs)),
        stage: state.volumes.stageOf(volume),
        queries: state.spans.touching(volume).filter(isOpenQuery).length,
      })),
    ),
  ),

  /** Of the 卷 that holds an address. It gives that 卷's title. */
  setStage: checked([index, address, z.enum(STAGES)], (id, at, stage) =>
    connection.work((progress, signal) =>
      connection.alongside(id, async (book) => {
        const volume = () => book.document.state.volumes.at(at);
        const toFix = () => (stage === 'final' ? book.views.over(volume()) : []);
        const chunks = toFix();
        for (const [nth, chunk] of chunks.entries()) {
          await book.suggestions.reach([chunk]);
          await progress(nth / chunks.length);
        }
        await book.apply(
          async () => {
            // Keys may have come meanwhile.
            await book.suggestions.reach(toFix());
            signal.throwIfAborted();
            return setStage(book.document.state, volume(), stage);
          },
          { despiteFinal: true },
        );
        return volume().title;
      }),
    ),
  ),
});
