// A reader's changes to a Word export, as patches to its book for the merge to take or to contest.
import type { BookState } from '../edits/book-state';
import type { Patch } from '../edits/edit';
import type { Proof } from '../marks/proof';
import { BY_SCHOLAR, isEmendation, keyOf, type AuthorId, type Comment } from '../spans/span';
import { isSupplied } from '../text/address';
import { cellsOf } from './cells';
import { changesIn, type Marking, type Rewording } from './changes';
import { saidIn, type Said } from './comments';
import { linked, type Linked } from './linking';
import { marksPatch, type Placed } from './marks';
import { printedUnits } from './passages';
import { addressNear, gapIn, idOfGap, rewordedSince, sameGapIn, type Reworded } from './places';
import type { Printed, Signature, WordDocument } from './printed';
import { describeChange, unplacedFormatting, WORDS, type Unplaced } from './unplaced';
import { replacedBy, wordingPatch } from './wording';

export interface Proposal {
  /** The same whenever this change to this export is read, whatever has become of the book. */
  readonly uid: string;
  readonly by: Signature;
  readonly patch: Patch;
  /** The scholar has changed the same place since the export. */
  readonly contested: boolean;
}

export interface Naming {
  authorOf(name: string): AuthorId;
  /** An id, unique across libraries, for what these values say of this export. */
  uidOf(...values: unknown[]): string;
}

const CONTEXT = 4;

const spell = (marks: Marking['marks'], units: readonly string[] = []): string =>
  marks.map((own, gap) => own.join('') + (units[gap] ?? '')).join('');

class Proposer {
  readonly proposals: Proposal[] = [];
  /** What the scholar must be told, such as a change that the book has no place for. */
  readonly notices: (Unplaced & { uid: string })[] = [];
  /** The book with the reader's uncontested words so far. */
  private state: BookState;
  /** Those words, by their passage in the present book. */
  private readonly made = new Map<Proof, { gap: number; rewording: Rewording }[]>();
  private readonly comments = new Map<string, Comment>();
  private readonly units: string[][];
  private readonly isReworded: Reworded;
  private readonly words;

  constructor(
    private readonly present: BookState,
    private readonly printed: Printed,
    private readonly naming: Naming,
  ) {
    this.state = present;
    this.units = printedUnits(printed);
    this.words = WORDS[printed.language];
    this.isReworded = rewordedSince(present, printed);
  }

  private described({ passage, from, to }: Marking | Rewording, was: string, now: string): string {
    const words = (start: number, end: number): string =>
      this.units[passage]!.slice(Math.max(start, 0), end).join('');
    return describeChange([words(from - CONTEXT, from), was, now, words(to, to + CONTEXT)]);
  }

  private notify(
    uid: string,
    { passage, from }: Marking | Rewording,
    by: Signature,
    text: string,
  ): void {
    this.notices.push({ uid, passage, gap: from, by, text });
  }

  /** Rewordings must come last first, so that none moves the gaps of the next. */
  reword(rewording: Rewording): void {
    const { passage, from, to, was, words, by } = rewording;
    const { state, naming } = this;
    const uid = naming.uidOf('words', passage, from, to, words);
    const old = replacedBy(rewording, this.present, this.printed, this.isReworded);
    if (old?.from.proof.passage.units.slice(old.from.gap, old.to.gap).join('') === words.join(''))
      return;
    const selection = old && { from: sameGapIn(state, old.from), to: sameGapIn(state, old.to) };
    const patch = selection && wordingPatch(state, selection, rewording, naming.authorOf(by.name));
    if (!old || !patch)
      return this.notify(
        uid,
        rewording,
        by,
        this.words.changed + this.described(rewording, was.join(''), words.join('')),
      );
    this.proposals.push({ uid, by, patch, contested: old.contested });
    if (patch.add?.some((span) => isEmendation(span) && span.collation))
      this.notify(naming.uidOf('note', uid), rewording, by, this.words.outdated);
    if (old.contested) return;
    this.state = state.trying(patch);
    const { proof, gap } = old.from;
    this.made.set(proof, [...(this.made.get(proof) ?? []), { gap, rewording }]);
  }

  private place(marking: Marking): Placed | undefined {
    const place = { passage: marking.passage, gap: marking.from };
    const [id, present] = [idOfGap(this.printed, place), gapIn(this.present, this.printed, place)];
    if (id === null || !present) return undefined;
    const isGone = present.proof.passage.ids[place.gap > 0 ? present.gap - 1 : present.gap] !== id;
    if (isGone || (isSupplied(id) && this.isReworded(id))) return undefined;
    const made = this.made.get(present.proof) ?? [];
    const own = made.find(({ rewording }) => rewording === marking.rewording);
    if (marking.rewording && own?.gap !== present.gap) return undefined;
    const gap = made
      .filter((one) => one.gap < present.gap)
      .reduce((at, { rewording: { was, words } }) => at + words.length - was.length, present.gap);
    return { marking, present, reworded: sameGapIn(this.state, { ...present, gap }) };
  }

  mark({ markings, breaksPair }: Linked): void {
    const changed = markings.filter(({ by }) => by);
    const uid = this.naming.uidOf(
      'marks',
      ...changed.map(({ passage, from, marks }) => [passage, from, marks]),
    );
    const by = changed[0]!.by!;
    const placed = markings.flatMap((marking) => this.place(marking) ?? []);
    const made =
      !breaksPair &&
      placed.length === markings.length &&
      marksPatch(this.printed, this.state, placed);
    if (made) return void this.proposals.push({ uid, by, ...made });
    const lines = changed.map((one) =>
      this.described(
        one,
        spell(one.was, one.rewording?.was),
        spell(one.marks, one.rewording?.words),
      ),
    );
    this.notify(uid, changed[0]!, by, this.words.changed + lines.join('\n'));
  }

  /** A reader's words want an answer, and so are a query. On a stretch that has a comment they are a reply. */
  say(
    { by, text, where, ...stretch }: Said,
    uid = this.naming.uidOf('comment', where, text === null || by.name, text),
  ): void {
    const [from, to] = [this.present.nearest(stretch.from), this.present.nearest(stretch.to)];
    const key = { kind: 'comment', from, to } as const;
    const old =
      this.comments.get(keyOf(key)) ?? (this.state.spans.find(key) as Comment | undefined);
    const author = this.naming.authorOf(by.name);
    let comment: Comment;
    if (text === null) {
      if (!old || old.resolved) return;
      comment = { ...old, resolved: true };
    } else if (!old) comment = { ...key, text, query: true, author, ...BY_SCHOLAR };
    else {
      const replies = old.replies ?? [];
      if ([old, ...replies].some((one) => one.text === text && one.author === author)) return;
      const reply = { id: uid, author, madeAt: by.madeAt, text };
      comment = { ...old, query: true, resolved: undefined, replies: [...replies, reply] };
    }
    this.comments.set(keyOf(key), comment);
    this.proposals.push({
      uid,
      by,
      patch: { action: 'comment', add: [comment] },
      contested: false,
    });
  }
}

/**
 * Each may build on the uncontested ones before it. A change that can be neither a mark nor an emendation
 * is a comment that describes it.
 */
export function proposalsOf(
  state: BookState,
  printed: Printed,
  returned: WordDocument,
  naming: Naming,
): Proposal[] {
  const cells = cellsOf(printed, returned);
  const { rewordings, markings, unplaced } = changesIn(printed, cells);
  const proposer = new Proposer(state, printed, naming);
  rewordings.sort((a, b) => a.passage - b.passage);
  for (const rewording of rewordings.reverse()) proposer.reword(rewording);
  for (const group of linked(printed, markings)) proposer.mark(group);
  for (const said of saidIn(printed, returned, cells)) proposer.say(said);
  const others = [...unplaced, ...unplacedFormatting(printed, returned, cells)].map((one) => ({
    ...one,
    text: WORDS[printed.language].changed + one.text,
    uid: naming.uidOf('unplaced', one.passage, one.gap, one.text),
  }));
  for (const { uid, by, text, ...place } of [...proposer.notices, ...others]) {
    const at = addressNear(printed, place);
    proposer.say({ from: at, to: at, by, where: '', text }, uid);
  }
  return proposer.proposals;
}
