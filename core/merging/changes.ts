// What a merge changed, group by group, for the scholar to step through.
import { inverse, type Edit } from '../edits/edit';
import type { AuthorId } from '../spans/span';
import type { Values } from './cells';
import { writtenBy } from './copy';
import { onlyAccepts } from './describing';
import type { Intake } from './exchange';

export interface TakenChange {
  readonly before: Values;
  readonly after: Values;
  readonly author: AuthorId | null;
  /** It reads as before, and was only accepted or confirmed. */
  readonly isAcceptance: boolean;
}

/** One for each of the intake's groups. */
export function changesIn(edit: Edit, { taken, stamps, sender }: Intake): TakenChange[] {
  const [before, after] = [new Map(writtenBy(inverse(edit))), new Map(writtenBy(edit))];
  return taken.map((group) => {
    const cells = group.map(([key, stamp]) => ({
      ...{ key, by: stamps[stamp] ?? null },
      ...{ old: before.get(key) ?? null, value: after.get(key) ?? null },
    }));
    const changed = cells.filter(({ old, value, by }) => !onlyAccepts(old, value, by));
    return {
      before: new Map(cells.map(({ key, old }) => [key, old])),
      after: new Map(cells.map(({ key, value }) => [key, value])),
      author: [...changed, ...cells].find(({ by }) => by)?.by?.author ?? sender,
      isAcceptance: changed.length === 0,
    };
  });
}
