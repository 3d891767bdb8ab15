import { RELATED } from '../../core/editions/alignment';
import { collate, type Collation, type Doubts } from '../../core/editions/collate';
import type { Text } from '../../core/editions/text';
import { refuseIfUnrelated, type Named } from './editions';

/** Refuses a witness that is no edition of the base. */
export function collateWitness(
  baseName: string,
  base: Text,
  witness: Named,
  doubts?: Doubts,
): Collation {
  const collation = collate(base, witness.passages, doubts);
  const { shared } = collation;
  refuseIfUnrelated({ shared, related: shared >= RELATED }, baseName, witness.name);
  return collation;
}
