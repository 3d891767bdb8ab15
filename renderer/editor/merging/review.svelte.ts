import { NOWHERE } from '../../../core/edits/edit';
import { firstWhere, type Address } from '../../../core/text/address';
import { app } from '../../shell/app.svelte';
import { engine, type Result } from '../../shell/engine';
import { t } from '../../shell/words';
import type { EditorState } from '../state.svelte';

export type Item = Result<'describeConflicts'>[number];

/** So many places before and after the one in hand are listed with it. */
const [BEFORE, AFTER] = [2, 8];

/** The pass through what merges have left: the conflicts, or what one of them changed. */
export class MergeReview {
  summary = $state.raw<Result<'merges'>>({ conflicts: 0, merges: [] });
  /** The uid of the merge whose changes are gone through, or null for the conflicts. */
  merge = $state<string | null>(null);
  /** Whether those changes include what was only accepted. */
  all = $state(false);
  places = $state.raw<Result<'conflicts'>>([]);
  /** Of the places near the one in hand. */
  private items = $state.raw<readonly Item[]>([]);

  /** Several places may share a gap, and one about the whole book has none. */
  private chosen = $state.raw<{ id: number; cursor: Address }>();
  /** Keys that are still being dealt with. The cursor is between two places meanwhile. */
  private waiting = 0;

  /** The index of the place that the cursor is at, or -1. */
  readonly here: number = $derived.by(() => {
    const [{ cursor }, { chosen, places }] = [this.editor, this];
    const nth = chosen?.cursor === cursor ? places.findIndex(({ id }) => id === chosen.id) : -1;
    return nth >= 0 ? nth : places.findIndex(({ address }) => address === cursor);
  });
  /** The place in hand: that one, or else the next. */
  readonly at: number = $derived.by(() =>
    this.here >= 0 ? this.here : Math.min(this.firstAfterCursor(), this.places.length - 1),
  );
  readonly near = $derived.by(() =>
    this.places.slice(Math.max(this.at - BEFORE, 0), this.at + AFTER + 1),
  );

  constructor(private readonly editor: EditorState) {}

  get isOpen(): boolean {
    return this.editor.panel === 'merge';
  }

  /** Whether the keys that go from doubt to doubt are this pass's. */
  get hasPlaces(): boolean {
    return this.isOpen && this.places.length > 0;
  }

  /** Whether the keys that choose between readings are this pass's. */
  get takesKeys(): boolean {
    return this.isOpen && (this.here >= 0 || this.waiting > 0);
  }

  itemOf(id: number | undefined): Item | undefined {
    return this.items.find((item) => item.id === id);
  }

  private firstAfterCursor(): number {
    const { places, editor } = this;
    return firstWhere(places.length, (nth) => places[nth]!.address > editor.cursor);
  }

  async summarise(): Promise<void> {
    this.summary = await engine.merges(this.editor.id);
    if (!this.summary.merges.some(({ uid }) => uid === this.merge)) this.merge = null;
  }

  async list(): Promise<void> {
    await this.summarise();
    const [{ id }, { merge, all }] = [this.editor, this];
    this.places = await (merge ? engine.mergedChanges(id, merge, all) : engine.conflicts(id));
    await this.describe();
  }

  async describe(): Promise<void> {
    const [{ id }, { merge }, ids] = [this.editor, this, this.near.map((place) => place.id)];
    this.items = await (merge
      ? engine.describeChanges(id, merge, ids)
      : engine.describeConflicts(id, ids));
  }

  private inTurn(work: () => unknown): Promise<unknown> {
    this.waiting++;
    return this.editor.act(work).finally(() => this.waiting--);
  }

  private async visit(nth: number): Promise<void> {
    const place = this.places[nth];
    if (!place) return;
    if (place.address !== NOWHERE) await this.editor.moveTo(place.address);
    this.chosen = { id: place.id, cursor: this.editor.cursor };
    await this.describe();
  }

  /** Opens the pass at its first place. `latest` is the last merge's changes. */
  open(what: 'conflicts' | 'latest' | { merge: string }): Promise<unknown> {
    return this.inTurn(async () => {
      await this.summarise();
      const latest = this.summary.merges[0]?.uid ?? null;
      if (what === 'latest' && !latest)
        return app.say(t('Nothing has been merged into this book.'));
      this.merge = what === 'conflicts' ? null : what === 'latest' ? latest : what.merge;
      [this.places, this.items, this.chosen] = [[], [], undefined];
      [this.editor.panel, this.editor.inReadingView] = ['merge', false];
      await this.list();
      await this.visit(0);
    });
  }

  /** An undo or a redo that brings conflicts back leaves the cursor on one, where the keys decide it. */
  async followTravel(): Promise<void> {
    if (!this.isOpen || this.merge) return;
    const { length } = this.places;
    await this.list();
    if (this.places.length > length) await this.visit(this.at);
  }

  goTo(id: number): Promise<unknown> {
    return this.inTurn(() => this.visit(this.places.findIndex((place) => place.id === id)));
  }

  /** It goes round from the end of the book to its start. */
  step(step: 1 | -1): Promise<unknown> {
    return this.inTurn(() => {
      const { here, places } = this;
      const next = here >= 0 ? here + step : this.firstAfterCursor() + Math.min(step, 0);
      return this.visit((next + places.length) % places.length);
    });
  }

  /** Keeps the version that the book shows, or takes the other, and goes on. */
  choose(version: 'shown' | 'other'): Promise<unknown> {
    return this.inTurn(async () => {
      const [{ id }, { merge, at }, place] = [this.editor, this, this.places[this.at]];
      if (!place) return;
      if (!merge) {
        await engine.resolveConflict(id, place.id, version === 'shown' ? 'ours' : 'theirs');
        await this.list();
        return this.visit(at % this.places.length);
      }
      if (version === 'other')
        await engine.refuseChange(id, merge, place.id, this.itemOf(place.id)?.stands !== 0);
      if (at + 1 < this.places.length) return this.visit(at + 1);
      await this.describe();
      app.say(t('That was the last change.'));
    });
  }
}
