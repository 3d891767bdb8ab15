<script lang="ts">
  import { listed } from '../../../core/editions/covers';
  import type { Mark } from '../../../core/text/marks';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { pick, uploadsOf } from '../../shell/files';
  import { chordOf } from '../../shell/keys';
  import { singleClick } from '../../shell/single-click';
  import { percent, t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const WAIT_MS = 150;
  /** Both sides show the same characters around a difference, whatever marks lie among them. */
  const [ENDING, BEGINNING] = [/(\p{Ps}*\P{P}\p{P}*){0,5}$/u, /^(\p{P}*\P{P}){0,4}\p{Pe}*/u];

  const { editor }: { editor: EditorState } = $props();
  let comparison = $state.raw<Result<'comparison'>>(null);
  /** Of the difference in hand, since the list changes with the book. */
  let turn = $state(0);
  const differences = $derived(comparison?.differences ?? []);
  const other = $derived(comparison?.name);
  const at = $derived.by(() => {
    const nth = differences.findIndex((one) => one.turn >= turn);
    return nth < 0 ? differences.length - 1 : nth;
  });
  const difference = $derived(differences[at]);
  const theirs = $derived(t(other ? 'The other edition' : 'The model'));
  const lang = $derived(editor.view.opened.language);
  const ending = (text: string): string => ENDING.exec(text)![0];
  const beginning = (text: string): string => BEGINNING.exec(text)![0];

  $effect(() => {
    void editor.edits;
    const timer = setTimeout(
      () => app.attempt(async () => follow(await engine.comparison(editor.id))),
      WAIT_MS,
    );
    return () => clearTimeout(timer);
  });

  /** Where the difference in hand has gone, the cursor goes with the one that takes its place. */
  function follow(made: typeof comparison): void {
    const old = difference;
    comparison = made;
    if (old && old.address !== difference?.address && old.address === editor.cursor) go(at);
  }

  async function compare(files: File[] | null): Promise<void> {
    const made = await editor.start(
      async () => engine.compareWith(editor.id, files && (await uploadsOf(files))),
      'Comparing',
    );
    if (!made) return;
    comparison = made;
    go(0);
  }

  function go(nth: number): void {
    const next = differences[nth];
    if (!next) return;
    turn = next.turn;
    void editor.goTo(next.address);
  }

  /** Side A is whatever the book says there now. */
  function take(side: 'a' | 'b'): void {
    const [nth, { address, b: marks, ends, turn: taken }] = [at, difference!];
    const origin = other ? 'transfer' : 'scholar';
    void editor.act(async () => {
      await editor.moveTo(address);
      await editor.send(
        side === 'a'
          ? { type: 'accept', at: address, scope: 'gap', seen: null }
          : { type: 'set', at: address, marks, ends, origin },
      );
    });
    turn = taken + 1;
    go(nth + 1);
  }

  const keys: Record<string, () => unknown> = {
    a: () => take('a'),
    b: () => take('b'),
    n: () => go(at + 1),
    p: () => go(at - 1),
  };
</script>

<!-- prettier-ignore -->
{#snippet reading({ before, after }: { before: string; after: string }, marks: readonly Mark[])}
  <span class="han reading" {lang}>{ending(before)}<mark>{marks.join('')}</mark>{beginning(after)}</span>
{/snippet}

<div class="row">
  <button onclick={() => pick('files', compare)}>{t('With another edition…')}</button>
  <button onclick={() => compare(null)}>{t('With the model')}</button>
</div>

{#if comparison}
  <p class="faint">
    {#if other}<span class="name">{other}</span>{/if}
    <span>{t('Places punctuated differently: {0}.', comparison.total)}</span>
    {other ? '' : t('The likeliest mistakes come first.')}
    {#if comparison.covers}{t('The other edition covers only {0}.', listed(comparison.covers))}{/if}
  </p>
  {#if difference}
    <!-- svelte-ignore a11y_no_static_element_interactions -->
    <div class="stack" onkeydown={(event) => keys[chordOf(event)]?.()}>
      <div class="sides">
        <button onclick={singleClick(() => take('a'))} {@attach (button) => button.focus()}>
          <span class="faint">{t('This book')} <kbd>A</kbd></span>
          {@render reading(difference, difference.a)}
        </button>
        <button onclick={singleClick(() => take('b'))}>
          <span class="faint">{theirs} <kbd>B</kbd></span>
          {@render reading(difference.inB, difference.b)}
        </button>
      </div>
      <div class="row">
        <button disabled={at === 0} onclick={() => go(at - 1)}>{t('Previous')}<kbd>P</kbd></button>
        <span class="grow faint count">{at + 1} / {differences.length}</span>
        <button disabled={at + 1 === differences.length} onclick={() => go(at + 1)}>
          {t('Next')}<kbd>N</kbd>
        </button>
      </div>
      {#if difference.chance !== undefined}
        <p class="faint">
          {t(
            'The model gives this book’s punctuation here a chance of {0}.',
            percent(difference.chance),
          )}
        </p>
      {/if}
      {#if difference.isNew}
        <p class="faint">
          {t('This difference arose after the comparison began, so it comes last.')}
        </p>
      {/if}
      <ul class="places">
        {#each differences.slice(Math.max(at - 2, 0), at + 8) as one (one.address)}
          {const nth = $derived(differences.indexOf(one))}
          <li>
            <button aria-current={nth === at} onclick={() => go(nth)}>
              <span class="both">
                {@render reading(one, one.a)}
                <span class="faint">{one.page}</span>
                {@render reading(one.inB, one.b)}
                <span class="faint">
                  {one.confirmed ? t('Confirmed') : one.isNew ? t('New') : ''}
                </span>
              </span>
            </button>
          </li>
        {/each}
      </ul>
    </div>
  {/if}
{/if}

<style>
  .name {
    display: block;
    color: var(--ink);
    overflow-wrap: anywhere;
  }
  .sides {
    display: grid;
    gap: 8px;
  }
  .sides button {
    flex-direction: column;
    gap: 0;
    align-items: start;
    text-align: start;
  }
  .sides .reading {
    font-size: 20px;
  }
  .both {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
  }
  .both .faint {
    text-align: end;
  }
  .reading {
    font-size: 15px;
  }
  mark {
    font-weight: 900;
  }
  .count {
    text-align: center;
  }
</style>
