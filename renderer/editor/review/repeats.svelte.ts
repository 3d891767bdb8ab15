import { SvelteSet } from 'svelte/reactivity';
import type { Command } from '../../../core/edits/command';
import type { Address } from '../../../core/text/address';
import { app } from '../../shell/app.svelte';
import { engine, type Result } from '../../shell/engine';
import { t } from '../../shell/words';
import type { EditorState } from '../state.svelte';

/** The book is searched again once the keys have rested so long. */
const REST_MS = 200;
/** One key confirms no more places than the smallest window shows whole. */
const AT_ONCE = 8;

/** The gaps at which a command may have corrected a stop. `arrival` is where it moved one to. */
function gapsOf(command: Command, arrival: Address | undefined): Address[] {
  if (command.type === 'mark' || command.type === 'delete') return [command.at];
  if (command.type === 'move') return [command.at, arrival ?? command.at];
  if (command.type === 'stops' && command.purpose === 'reading')
    return command.stops.map(({ at }) => at);
  return [];
}

/** The offer to make the scholar's last fix wherever else its phrase occurs. */
export class Repeats {
  private found = $state.raw<Result<'repeats'>>([]);
  /** The places that were shown, and left as they were. */
  private readonly passed = new SvelteSet<Address>();
  private readonly waiting = $derived(
    this.found.filter(({ address }) => !this.passed.has(address)),
  );
  /** The places that show. */
  readonly places = $derived(this.waiting.slice(0, AT_ONCE));
  readonly hasMore = $derived(this.waiting.length > AT_ONCE);
  /** The places that the scholar has unticked. */
  readonly excepted = new SvelteSet<Address>();
  readonly ticked = $derived(this.places.filter(({ address }) => !this.excepted.has(address)));
  private fix: readonly Address[] = [];
  /** Questions go one at a time, so that an answer never overtakes a later one. */
  private asking = Promise.resolve();
  private dismissals = 0;
  private resting: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly editor: EditorState) {}

  /** Call it with each command that was carried out. A fix that recurs nowhere leaves the last offer. */
  noted(command: Command, arrival: Address | undefined): void {
    const gaps = gapsOf(command, arrival);
    if (gaps.length > 0) this.ask(gaps);
  }

  /** Call it after each edit, which may have decided a place or undone the fix. */
  edited(): void {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.ask(), REST_MS);
  }

  private ask(fresh?: readonly Address[]): void {
    const { dismissals } = this;
    this.asking = this.asking.then(async () => {
      if (!fresh && this.places.length === 0) return;
      const fix = fresh ?? this.fix;
      const places = await engine.repeats(this.editor.id, [...fix]).catch(() => []);
      if (dismissals !== this.dismissals || (fresh && places.length === 0)) return;
      if (fresh) for (const set of [this.excepted, this.passed]) set.clear();
      [this.fix, this.found] = [fix, places];
    });
  }

  dismiss(): void {
    [this.fix, this.found] = [[], []];
    this.dismissals++;
  }

  /** It takes the places that showed when the key was pressed, and then shows the next. */
  apply(): Promise<unknown> {
    const { editor, places, ticked } = this;
    return editor.act(async () => {
      if (places.length === 0 || editor.inReadingView) return app.say(t('No fix is on offer.'));
      const stops = ticked.flatMap((place) => place.stops);
      if (stops.length > 0 && !(await editor.send({ type: 'stops', purpose: 'repeat', stops })))
        return;
      this.found = this.found.filter(
        ({ address }) => !ticked.some((place) => place.address === address),
      );
      for (const { address } of places) if (this.excepted.has(address)) this.passed.add(address);
      if (this.places.length === 0) this.dismiss();
      app.say(t('Places fixed: {0}.', ticked.length));
    });
  }
}
