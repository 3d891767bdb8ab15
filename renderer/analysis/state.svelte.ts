// What the Analysis screen shows. It outlives the screen, and the engine holds none of it.
import {
  correctionsOf,
  merged,
  withCorrections,
  wordingOf,
  type Correction,
} from '../../core/classify/corrections';
import { app } from '../shell/app.svelte';
import { engine, type Result } from '../shell/engine';
import { askingEncoding, uploadsOf } from '../shell/files';

export const PAGE = 100;

export type Classified = Result<'classifyFile'> & { readonly model: string };

class Analysis {
  model = $state('sentiment');
  text = $state('');
  field = $state('');
  result = $state.raw<Classified>();
  only = $state('');
  typed = $state('');
  order = $state<'file' | 'label' | 'confidence'>('file');
  listed = $state(PAGE);
  private made = $state.raw<readonly Correction[]>([]);

  /** For each item, the scholar's labels. */
  readonly corrections = $derived(correctionsOf(this.result?.items ?? [], this.made).map(merged));

  /** As they are shown and exported. */
  readonly verdicts = $derived.by(() => {
    const { result, corrections } = this;
    return (result?.verdicts ?? []).map((verdict, row) =>
      withCorrections(result!.manifest, verdict, corrections[row]!),
    );
  });

  /** If it fails or is cancelled, the last results stay. */
  async classify(files: File[]): Promise<void> {
    const { model, field } = this;
    const read = async (): Promise<void> =>
      askingEncoding(
        await uploadsOf(files),
        async ([file]) => {
          if (app.dialog === 'encoding') app.dialog = null;
          const found = await engine.classifyFile(model, file!, field.trim() || undefined);
          this.made = await engine.corrections(model);
          [this.result, this.only, this.typed, this.listed] = [{ ...found, model }, '', '', PAGE];
        },
        'Classifying',
      );
    await app.attempt(read, 'Classifying');
  }

  async readCorrections(): Promise<void> {
    const { result } = this;
    if (!result) return;
    const made = await engine.corrections(result.model);
    if (result === this.result) this.made = made;
  }

  /** The items with this row's wording. */
  private alike(row: number): Classified['items'] {
    const { items } = this.result!;
    return items.filter((item) => wordingOf(item) === wordingOf(items[row]!));
  }

  async correct(row: number, group: string, label: string): Promise<void> {
    const { model, items } = this.result!;
    await engine.correctLabel(model, items[row]!, group, label, this.alike(row));
    await this.readCorrections();
  }

  async withdraw(row: number): Promise<void> {
    const { model, items } = this.result!;
    await engine.withdrawLabels(model, items[row]!, this.alike(row));
    await this.readCorrections();
  }
}

export const analysis = new Analysis();
