import {
  addressAfter,
  addressBefore,
  afterId,
  beforeId,
  firstWhere,
  idAt,
  type Address,
  type Stretch,
} from '../../../core/text/address';
import { app } from '../../shell/app.svelte';
import { engine, type Result } from '../../shell/engine';
import { t } from '../../shell/words';
import { sayDone } from '../moving';
import { select } from '../naming';
import type { EditorState } from '../state.svelte';
import { Alike } from './alike.svelte';
import { Images } from './images.svelte';

export type PlaceOnScan = NonNullable<Result<'placeOnScan'>>;

/** The one character that is selected, and so has the deciding keys. */
export interface AimedCharacter extends Stretch<Address> {
  readonly unit: string;
}

/** For each of a character's alternatives. */
export const ALTERNATIVE_KEYS = ['1', '2', '3', '4', '5'] as const;

/** The reading of a book against its scan, and the review pass for its doubtful characters. */
export class Proofreading {
  /** The address after each doubtful character, in order. Null unless the book was read from a scan. */
  doubts = $state.raw<readonly Address[] | null>(null);
  /** Where the cursor's character is on the scan. It follows the cursor a moment later. */
  place = $state.raw<PlaceOnScan>();
  /** How much larger than its panel the scan is drawn. */
  zoom = $state(1);
  readonly images = new Images(() => this.editor.id);
  readonly alike: Alike;

  readonly isOn = $derived.by(() => {
    const { step, inReadingView, review } = this.editor;
    return step === 'punctuation' && !inReadingView && review.pass === 'characters';
  });
  readonly shaded: ReadonlySet<Address> = $derived.by(
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced, and never changed
    () => new Set(this.editor.review.shaded.includes('characters') ? this.doubts : []),
  );
  readonly aim: AimedCharacter | undefined = $derived.by(() => {
    const [part, more] = this.isOn ? this.editor.selected : [];
    if (!part || more || part.to !== part.from + 1) return undefined;
    const { passage } = part.segment;
    const [from, to] = [addressBefore(passage, part.from), addressAfter(passage, part.from)];
    return { from, to, unit: passage.units[part.from]! };
  });

  /** The book is known to have no scanned text, and so is not asked again. */
  private isTyped = false;
  private asked = { edits: -1, answer: Promise.resolve() };

  constructor(private readonly editor: EditorState) {
    this.alike = new Alike(editor);
  }

  /** A book with doubtful characters opens at that pass, with its scan beside it. */
  async begin(): Promise<void> {
    const { editor } = this;
    await this.renew();
    if (!this.doubts?.length) return;
    editor.review.markPass = 'characters';
    editor.panel ??= 'scan';
  }

  /** Brings the doubts up to the last edit. */
  renew(): Promise<void> {
    const { id, edits } = this.editor;
    if (edits === this.asked.edits || this.isTyped) return this.asked.answer;
    const answer = engine.doubtfulCharacters(id).then(async (found) => {
      const { doubts } = this;
      const isSame = doubts?.length === found?.length && doubts?.every((at, n) => at === found![n]);
      if (found && !isSame) this.doubts = Array.from(found) as Address[];
      this.isTyped = found === null;
      if (!isSame) await this.alike.renew();
    });
    this.asked = { edits, answer };
    return answer;
  }

  /** How many doubts lie in a stretch of the book. */
  within({ from, to }: Stretch<number>): number {
    const doubts = this.doubts ?? [];
    const upTo = (end: number): number => firstWhere(doubts.length, (at) => doubts[at]! >= end);
    return upTo(to) - upTo(from);
  }

  /** Keeps `place` at the cursor. Call it from an effect. */
  follow(): void {
    const { id, selection, edits } = this.editor;
    if (this.doubts === null) return;
    const isCurrent = (): boolean =>
      selection.to === this.editor.selection.to && edits === this.editor.edits;
    void engine.placeOnScan(id, selection.to).then(
      (place) => isCurrent() && (this.place = place ?? undefined),
      () => undefined,
    );
  }

  /** Goes to a character. In this pass it is selected, which gives it the deciding keys. */
  async meet(at: Address): Promise<void> {
    const [from, to] = [beforeId(idAt(at)), afterId(idAt(at))];
    await (this.isOn ? select(this.editor, { from, to }) : this.editor.moveTo(to));
  }

  /** Goes to the next doubt or the one before, round the book if need be. */
  async seek(step: 1 | -1): Promise<void> {
    await this.renew();
    const [doubts, { selection }] = [this.doubts ?? [], this.editor];
    if (doubts.length === 0) return sayDone(this.editor);
    const beyond = step > 0 ? selection.to : selection.from;
    const next = firstWhere(doubts.length, (at) => doubts[at]! > beyond);
    await this.meet(doubts.at((step > 0 ? next : next - 1) % doubts.length)!);
  }

  /** Says what the page has at the selected character: the same, another, or none. */
  async settle(reading: string): Promise<void> {
    const { editor, aim } = this;
    if (!aim) return;
    await this.renew();
    const wasDoubt = this.within({ from: aim.to, to: aim.to + 1 }) > 0;
    const { from, unit: seen } = aim;
    if (!(await editor.send({ type: 'proofread', starts: [from], seen, reading }))) return;
    editor.anchor = null;
    if (reading !== seen) await this.alike.offer(aim, reading);
    if (wasDoubt || editor.reviewing) await this.seek(1);
  }

  async takeAlternative(nth: number): Promise<void> {
    const place = this.aim && (await engine.placeOnScan(this.editor.id, this.aim.to));
    const reading = place?.alternatives[nth];
    await (reading ? this.settle(reading) : app.say(t('There is no other reading here.')));
  }

  /** Asks what the selected character is or, with none, the one before the cursor. */
  async ask(): Promise<void> {
    if (!this.aim) await this.meet(this.editor.selection.to);
    if (this.aim) app.dialog = 'character';
  }

  async putBack(page: number, column: number): Promise<void> {
    const at = await engine.putColumnBack(this.editor.id, page, column);
    if (at !== null) await this.editor.moveTo(at);
  }
}
