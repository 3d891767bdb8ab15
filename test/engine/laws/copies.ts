// One editor's copy of a book that several are editing, and the laws that each of its merges must keep.
import { expect } from 'vitest';
import { BookState } from '../../../core/edits/book-state';
import { spell } from '../../../core/marks/excerpt';
import { keyOf } from '../../../core/spans/span';
import { END } from '../../../core/text/address';
import { incomingOf } from '../../../engine/merging/incoming';
import { planIn } from '../../../engine/merging/offer';
import { PLAYED, paragraphsIn, remarksIn } from './naive';
import { Play } from './play';

const halfSays = ({ marks }) => spell(marks);
const spanSays = (span) =>
  JSON.stringify([
    ...[span.state === 'rejected', span.line, span.reading, span.collation, span.text],
    ...[span.layer, span.stage],
  ]);

/** Each decision of a book as a line of its own, with whether anybody has read it. */
function decisionsIn({ halves, spans, editorial }): Map<string, boolean> {
  return new Map([
    ...[...halves.within({ from: 0, to: END - 1 })].map(([address, half]) => [
      `${address} ${halfSays(half)}`,
      half.review === 'confirmed',
    ]),
    ...spans.all.flatMap((span) => [
      [`${keyOf(span)} ${spanSays(span)}`, span.state !== 'suggested'],
      ...(span.replies ?? []).map(({ text }) => [`${keyOf(span)} reply ${text}`, true]),
      ...(span.resolved ? [[`${keyOf(span)} resolved`, true]] : []),
    ]),
    ...editorial.witnesses.map(({ siglum, fingerprint }) => [`${siglum} ${fingerprint}`, true]),
    ...editorial.pairs.map((pair) => [`pair ${pair}`, true]),
    ...editorial.regularised.map((pair) => [`form ${pair}`, true]),
  ]);
}

function lineOf({ key, value }) {
  if (typeof key === 'number') return `${key} ${halfSays(value)}`;
  if (value.kind) return `${key} ${spanSays(value)}`;
  if (value.reply) return `${key.split('#')[0]} reply ${value.reply.text}`;
  if (value.resolved) return `${key.split('#')[0]} resolved`;
  if (value.witness) return `${value.witness.siglum} ${value.witness.fingerprint}`;
  return value.pair ? `pair ${value.pair}` : `form ${value.regularised}`;
}

const sorted = (state) => [...decisionsIn(state)].sort();

/** Without suggestions, which could hide an end that has lost its partner. */
const isSound = ({ base, halves, spans, editorial }) =>
  BookState.open(base.blocks, { halves, spans: spans.all, editorial }).pairs.flagged().length === 0;

export class Editor extends Play {
  /** Every decision that this editor, or one whose file they took in, has ever had before them. */
  met = new Set<string>();

  document = () => this.engine.services.books.get(this.id).document;
  file = () => this.api.exportData(this.id, 'book', {});
  conflicts = () => this.document().journal.exchanges.conflicts();
  disputed = () =>
    this.conflicts().flatMap(({ cells }) => cells.filter(({ value }) => value).map(lineOf));
  everything = () => ({ ...this.decided(), conflicts: this.conflicts() });

  /** After any change. The moves find their way by the naive book, which knows nothing of merges. */
  takeStock() {
    const state = this.state();
    for (const line of [...decisionsIn(state).keys(), ...this.disputed()]) this.met.add(line);
    const { witnesses, ...forms } = structuredClone(state.editorial);
    this.book = {
      paragraphs: paragraphsIn(state),
      remarks: remarksIn(state, PLAYED),
      editorial: { sigla: witnesses.map(({ siglum }) => siglum), ...forms },
    };
  }

  async take(file) {
    const offer = await this.api.mergeOffer(file, this.id);
    await this.api.merge(offer.token);
    return offer;
  }

  async expectNoNews(file, law) {
    const before = [this.revision(), this.everything()];
    const offer = await this.take(file);
    expect([this.revision(), this.everything()], law).toEqual(before);
    expect(offer, law).toMatchObject({ taken: 0, conflicts: 0, closed: 0 });
  }

  /** A decision may go only if the other editor has seen it, or if nobody read it and they have news. */
  private expectKept(lines: Map<string, boolean>, seen: Set<string>, hasNews: boolean) {
    const now = decisionsIn(this.state());
    const disputed = new Set(this.disputed());
    const isReply = (line) => {
      const [, key, text] = /^(comment\S+) \[false,null,null,null,"(.*)",/.exec(line) ?? [];
      return now.has(`${key} reply ${text}`);
    };
    const lost = [...lines].filter(
      ([line, isRead]) =>
        !(now.has(line) || disputed.has(line) || seen.has(line) || isReply(line)) &&
        (isRead || !hasNews),
    );
    expect(lost, 'every decision is in the result or in a conflict').toEqual([]);
  }

  async mergeFrom(other: Editor) {
    const [ownFile, file] = [await this.file(), await other.file()];
    await this.expectNoNews(ownFile, 'merging a book with itself changes nothing');
    const [before, revision] = [this.everything(), this.revision()];
    const [ours, theirs] = [decisionsIn(this.state()), decisionsIn(other.state())];
    const wereSound = isSound(this.state()) && isSound(other.state());
    const reverse = planIn(other.document(), await incomingOf(ownFile));

    const offer = await this.take(file);
    const differs = JSON.stringify([...ours].sort()) !== JSON.stringify([...theirs].sort());
    this.expectKept(ours, other.met, differs);
    this.expectKept(theirs, this.met, differs);
    if (wereSound) expect(isSound(this.state()), 'no pair is left in half').toBe(true);
    const agree = this.conflicts().length + reverse.conflicts.length === 0;
    if (agree)
      expect(sorted(this.state()), 'both orders give the same book').toEqual(sorted(reverse.state));
    await this.expectNoNews(file, 'merging the same file twice changes nothing');

    expect(this.revision() - revision, 'a merge is one step of undo').toBeLessThanOrEqual(1);
    if (this.revision() > revision) {
      const after = this.everything();
      await this.api.travel(this.id, 'undo');
      expect(this.everything(), 'undo gives back the book as it was').toEqual(before);
      await this.api.travel(this.id, 'redo');
      expect(this.everything(), 'redo gives the merged book').toEqual(after);
    }
    for (const line of other.met) this.met.add(line);
    this.takeStock();
    return { ...offer, agree };
  }

  /** Decides every conflict with another editor, by the bits of `sides`, and sends them the result. */
  async settleWith(other: Editor, sides: number) {
    await this.mergeFrom(other);
    const file = await other.file();
    let decided = 0;
    const keys = new Set();
    for (let open; (open = this.conflicts()[0]); decided++) {
      for (const { key } of open.cells) keys.add(key);
      await this.api.resolveConflict(
        this.id,
        open.id,
        (sides >> (decided % 6)) & 1 ? 'theirs' : 'ours',
      );
      this.takeStock();
    }
    const law = 'a conflict once decided does not return';
    await this.expectNoNews(file, law);
    const waiting = other.conflicts().map(({ id }) => id);
    await other.mergeFrom(this);
    // The other editor may hold a conflict that this one never met, and so did not decide.
    for (const { id, cells } of other.conflicts()) {
      expect(waiting.includes(id) && !cells.some(({ key }) => keys.has(key)), law).toBe(true);
      await other.api.resolveConflict(other.id, id, sides % 2 ? 'theirs' : 'ours');
      other.takeStock();
    }
    await this.mergeFrom(other);
    for (const { api, id } of [this, other]) expect(await api.conflicts(id), law).toEqual([]);
    expect(sorted(other.state()), 'the two copies then agree').toEqual(sorted(this.state()));
    return decided;
  }
}
