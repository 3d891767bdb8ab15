// What the keys of collation do. The engine finds the variants, and the notes are drafted here.
import { SvelteMap } from 'svelte/reactivity';
import { annotationOf } from '../../core/editions/apparatus';
import { cited, draftAdopted, draftFurther, draftKept } from '../../core/editions/draft';
import type { Ruling, Settling } from '../../core/edits/settling';
import { citingAnew } from '../../core/edits/sigla';
import type { Span } from '../../core/spans/span';
import type { Address, Stretch } from '../../core/text/address';
import type { FormPair } from '../../core/text/respelling';
import { unitsOf } from '../../core/text/units';
import { app } from '../shell/app.svelte';
import { engine, type Result } from '../shell/engine';
import { t } from '../shell/words';
import type { EditorState } from './state.svelte';
import { enterStep } from './steps';

type Variant = NonNullable<Result<'variant'>>;

/** The base's character and a witness's, where each has just one. */
export function pairOf({ base, readings }: Variant, choice: number): FormPair | null {
  const reading = readings[choice]?.text ?? '';
  return unitsOf(base).length === 1 && unitsOf(reading).length === 1 ? [reading, base] : null;
}

/** Whether an earlier decision stands, and only a new witness's reading waits for one. */
export const hasNews = ({ verdict, unheard }: Variant): boolean =>
  verdict?.state === 'confirmed' && unheard.length > 0;

/** The variant's verdict, unless it is an emendation of the scholar's own or has a note in their own words. */
function draftedVerdict(variant: Variant): Span | undefined {
  const { verdict } = variant;
  if (!verdict?.readings) return undefined;
  const drafted =
    verdict.kind === 'emendation'
      ? draftAdopted(variant, verdict.reading, verdict.readings)
      : draftKept(variant, verdict.readings);
  return ['', drafted].includes(verdict.collation) ? verdict : undefined;
}

/** Names the note for keeping the base, or for adopting one reading, while the same verdict stands. */
const noteKey = ({ from, to, verdict, readings }: Variant, choice: number | null): string =>
  JSON.stringify([from, to, verdict?.collation, choice === null ? null : readings[choice]?.text]);

export class Collating {
  /** The variant at the cursor. */
  variant = $state.raw<Variant | null>(null);
  /** Which of its readings would be adopted. */
  choice = $state(0);
  /** Its 校勘記 for keeping the base and for adopting each reading. */
  private drafts = $state.raw({ kept: '', adopted: [] as string[] });
  /** What the scholar has typed in place of a draft, at any variant. It outlasts a look elsewhere. */
  private readonly typed = new SvelteMap<string, string>();
  /** Where the cursor was when the variant was found. */
  private cursor: Address | undefined;

  constructor(private readonly editor: EditorState) {}

  private get place(): Stretch<Address> {
    const { cursor } = this.editor;
    const { from = cursor, to = cursor } = (this.cursor === cursor && this.variant) || {};
    return { from, to };
  }

  private show(variant: Variant | null): void {
    const isSame = JSON.stringify(variant) === JSON.stringify(this.variant);
    this.cursor = this.editor.cursor;
    if (isSame) return;
    this.variant = variant;
    if (!variant) return;
    const { readings, verdict, unheard } = variant;
    const adopted = readings.findIndex(
      ({ text }) => verdict?.kind === 'emendation' && verdict.reading === text,
    );
    const fresh = readings.findIndex(({ text }) => text === unheard[0]?.text);
    const begun = readings.findIndex((_, nth) => this.typed.has(noteKey(variant, nth)));
    this.choice = [begun, fresh, adopted].find((nth) => nth >= 0) ?? 0;
    // The scholar's own wording is kept, and a new reading is added to it.
    const worded = verdict?.collation && verdict.collation + draftFurther(variant, unheard);
    const stands = hasNews(variant) || verdict?.kind === 'variant';
    this.drafts = {
      kept:
        (stands && worded) ||
        (stands && verdict?.kind === 'emendation'
          ? draftAdopted(variant, verdict.reading, readings)
          : draftKept(variant, readings)),
      adopted: readings.map(({ text }, nth) =>
        nth === adopted ? (worded ?? '') : draftAdopted(variant, text, readings),
      ),
    };
  }

  /** The 校勘記 for adopting one of the readings or, with null, for keeping the base. */
  noteFor(choice: number | null): string {
    const { variant, typed, drafts } = this;
    const draft = choice === null ? drafts.kept : drafts.adopted[choice];
    return (variant && typed.get(noteKey(variant, choice))) ?? draft ?? '';
  }

  reword(choice: number | null, note: string): void {
    if (this.variant) this.typed.set(noteKey(this.variant, choice), note);
  }

  /** True once it is saved. */
  async rename(old: string, siglum: string): Promise<boolean> {
    const renamed = await this.editor.act(async () => {
      const { reworded, left } = await engine.renameWitness(this.editor.id, old, siglum);
      for (const [key, note] of this.typed) this.typed.set(key, citingAnew(note, old, siglum));
      const done = t('{0} is now {1}. Notes reworded: {2}.', old, siglum, reworded);
      const rest = t(
        'Notes that still say {0}, perhaps of another edition: {1}.',
        cited([old]),
        left,
      );
      app.tell(left > 0 ? `${done} ${rest}` : done);
      return true;
    });
    return renamed === true;
  }

  /** Only within a key's turn. */
  async follow(): Promise<Variant | null> {
    this.show(await engine.variant(this.editor.id, this.place, 0));
    return this.variant;
  }

  private async step(step: 1 | -1): Promise<void> {
    const { editor } = this;
    const next = await engine.variant(editor.id, this.place, step);
    enterStep(editor, 'collation');
    if (!next) return app.say(t('No variant is left to decide.'));
    await editor.moveTo(next.from);
    if (next.from < next.to && !next.long) await editor.moveTo(next.to, true);
    this.show(next);
  }

  go(step: 1 | -1): Promise<unknown> {
    return this.editor.act(() => this.step(step));
  }

  /** Runs a key on the variant at the cursor, and goes on to the next if it was taken. */
  private deciding(decide: (variant: Variant) => Promise<unknown> | unknown): Promise<unknown> {
    return this.editor.act(async () => {
      const variant = await this.follow();
      if (!variant) app.say(t('There is no variant here. D goes to the next one.'));
      else if (await decide(variant)) await this.step(1);
    });
  }

  /** A change of mind is asked about only where it would lose something that the scholar wrote. */
  private settle(
    variant: Variant,
    verdict: Ruling,
    how: Pick<Settling, 'dismissed' | 'as'> = {},
  ): Promise<unknown> {
    const { from, to } = variant;
    const instead = draftedVerdict(variant);
    return this.editor.send({ type: 'settle', from, to, verdict, instead, ...how });
  }

  /** Lets the earlier decision stand, now that it has heard every witness. */
  private uphold(variant: Variant, collation: string): Promise<unknown> {
    const span = variant.verdict!;
    const silent = span.kind === 'emendation' && span.silent && !collation;
    const remark = { ...span, ...annotationOf(variant, collation), silent };
    return this.editor.send({ type: 'revise', span, remark });
  }

  keep(): Promise<unknown> {
    return this.deciding((variant) => {
      const collation = this.noteFor(null).trim();
      return hasNews(variant)
        ? this.uphold(variant, collation)
        : this.settle(variant, { kind: 'variant', ...annotationOf(variant, collation) });
    });
  }

  /** A `silent` correction, 徑改, has no 校勘記. */
  adopt({ silent = false } = {}): Promise<unknown> {
    return this.deciding((variant) => {
      const { text: reading, stands } = variant.readings[this.choice]!;
      const verdict: Ruling = {
        ...{ kind: 'emendation', reading, late: stands && stands !== 'early' },
        ...annotationOf(variant, silent ? '' : this.noteFor(this.choice).trim()),
        ...(silent && { silent }),
      };
      const as = stands === 'paragraph' || stands === 'note' ? stands : undefined;
      return this.settle(variant, verdict, { as });
    });
  }

  dismiss(): Promise<unknown> {
    return this.deciding((variant) =>
      hasNews(variant)
        ? this.uphold(variant, variant.verdict!.collation)
        : this.settle(
            variant,
            { kind: 'variant', ...annotationOf(variant, '') },
            { dismissed: true },
          ),
    );
  }

  chooseNext(): Promise<unknown> {
    return this.deciding(
      ({ readings }) => void (this.choice = (this.choice + 1) % readings.length),
    );
  }

  unite(): Promise<unknown> {
    return this.deciding(async (variant) => {
      const pair = pairOf(variant, this.choice);
      if (!pair) return app.say(t('Only one character and another can be taken as one.'));
      await engine.pairForms(this.editor.id, pair, true);
      app.say(t('{0} and {1} now count as one character throughout the book.', ...pair));
      return true;
    });
  }
}
