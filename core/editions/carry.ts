// Moves a scholar's work from one state of a source to a revised one.
import { addressAt, addressOf, placeOf, type Address } from '../text/address';
import { isRemark, type Annotation } from '../spans/span';
import type { Passage, Place } from '../text/book';
import { decisionsIn, halvesOf, type Ledger, type Patch } from '../edits/edit';
import type { Decision } from '../marks/proof';
import type { Alignment } from './alignment';

/** Work whose text is no longer there, at its place in the old text. */
export interface Homeless {
  readonly place: Place;
  readonly work: Decision | Annotation;
}

/** `alignment` has the revised text first and the old one second. */
export function carry(
  alignment: Alignment,
  revised: readonly Passage[],
  old: readonly Passage[],
  ledger: Ledger,
): { patch: Patch; homeless: Homeless[] } {
  const gaps: Patch['gaps'][number][] = [];
  const add: Annotation[] = [];
  const homeless: Homeless[] = [];

  old.forEach((passage, index) => {
    for (const [gap, decision] of decisionsIn(ledger, passage)) {
      const twins = alignment.twinsOf(revised, index, gap);
      if (twins) {
        const { closing, opening } = twins;
        const halves = halvesOf(passage, gap, decision);
        const places = [
          closing && addressOf(revised[closing.passage]!, closing.gap),
          opening && opensAt(revised, opening),
        ].filter((address) => address !== undefined);
        halves.forEach(([, half], nth) => half && gaps.push([places[nth]!, half]));
      } else if (decision.marks.length > 0 || decision.answered?.marks.length)
        homeless.push({ place: { passage: index, gap }, work: decision });
    }
  });

  for (const annotation of ledger.annotations.values()) {
    const [start, end] = [placeOf(old, annotation.from), placeOf(old, annotation.to)];
    if (!start || !end) continue;
    const leansOnNext = annotation.from % 2 === 1 || annotation.from !== annotation.to;
    const first = leansOnNext
      ? alignment.before(start.passage, start.gap)
      : alignment.after(start.passage, start.gap - 1);
    const last =
      annotation.from === annotation.to ? first : alignment.after(end.passage, end.gap - 1);
    if (!first || !last) homeless.push({ place: start, work: annotation });
    else {
      const opens = !isRemark(annotation) && annotation.from % 2 === 1;
      const address = ({ passage, gap }: Place): Address => addressOf(revised[passage]!, gap);
      const from = opens ? opensAt(revised, first) : address(first);
      add.push({ ...annotation, from, to: first === last ? from : address(last) });
    }
  }
  return { patch: { action: 'carry', gaps, add }, homeless };
}

const opensAt = (passages: readonly Passage[], { passage, gap }: Place): Address =>
  addressAt(passages[passage]!.file, passages[passage]!.starts[gap]!, true);
