import { SvelteSet } from 'svelte/reactivity';
import { DROPPED } from '../../../core/scans/page';
import type { Address } from '../../../core/text/address';
import { app } from '../../shell/app.svelte';
import { engine, type Result } from '../../shell/engine';
import { t } from '../../shell/words';
import type { EditorState } from '../state.svelte';
import type { AimedCharacter } from './proofreading.svelte';

interface Correction {
  /** After the character that was corrected. */
  readonly at: Address;
  readonly seen: string;
  readonly reading: string;
  /** The places that were shown, and left as they were. */
  readonly passed: readonly Address[];
}

/** The offer to make the scholar's last correction at that character's other doubtful places. */
export class Alike {
  shown = $state.raw<Correction & NonNullable<Result<'doubtsAbout'>>>();
  /** The places that the scholar has unticked. */
  readonly excepted = new SvelteSet<Address>();
  readonly ticked = $derived(this.shown?.places.filter(({ at }) => !this.excepted.has(at)) ?? []);

  constructor(private readonly editor: EditorState) {}

  private async find(correction: Correction): Promise<Alike['shown']> {
    const { at, seen, passed } = correction;
    const found = await engine.doubtsAbout(this.editor.id, seen, [at, ...passed]);
    return found?.total ? { ...correction, ...found } : undefined;
  }

  /** One □, or one dropped character, says nothing of another. A correction that recurs nowhere leaves the last offer. */
  async offer({ to: at, unit: seen }: AimedCharacter, reading: string): Promise<void> {
    const found =
      seen !== DROPPED &&
      reading &&
      !reading.includes(seen) &&
      (await this.find({ at, seen, reading, passed: [] }));
    if (!found) return;
    this.excepted.clear();
    this.shown = found;
  }

  /** Call it when the doubts have changed: a place may have been decided, or the correction undone. */
  async renew(): Promise<void> {
    const { shown, editor } = this;
    if (!shown) return;
    const corrected = await engine.placeOnScan(editor.id, shown.at);
    const found = corrected?.unit === shown.seen ? undefined : await this.find(shown);
    if (this.shown === shown) this.shown = found;
  }

  dismiss(): void {
    this.shown = undefined;
  }

  /** It takes the places that showed when the key was pressed, and then shows the next. */
  apply(): Promise<unknown> {
    const { editor, shown, ticked } = this;
    return editor.act(async () => {
      if (!shown) return;
      const { seen, reading, places } = shown;
      const starts = ticked.map(({ start }) => start);
      const isAimed = ticked.some(({ at }) => at === editor.proofreading.aim?.to);
      if (starts.length > 0 && !(await editor.send({ type: 'proofread', starts, seen, reading })))
        return;
      this.shown = await this.find({
        ...shown,
        passed: [...shown.passed, ...places.map(({ at }) => at)],
      });
      app.say(t('Places fixed: {0}.', starts.length));
      if (isAimed) await editor.proofreading.seek(1);
    });
  }
}
