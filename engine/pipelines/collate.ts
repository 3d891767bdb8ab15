import { RELATED } from '../../core/editions/alignment';
import { collate, type Collation } from '../../core/editions/collate';
import type { Text } from '../../core/editions/text';
import { Refusal } from '../../core/messages/refusal';
import type { Named } from './editions';

/** Refuses a witness that is no edition of the base. */
export function collateWitness(baseName: string, base: Text, witness: Named): Collation {
  const collation = collate(base, witness.passages);
  if (collation.shared >= RELATED) return collation;
  throw new Refusal(
    '{0} and {1} look unrelated: only {2}% of the shorter text is in both',
    baseName,
    witness.name,
    Math.round(100 * collation.shared),
  );
}
