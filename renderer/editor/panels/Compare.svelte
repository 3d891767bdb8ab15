<script lang="ts">
  import type { Mark } from '../../../core/text/marks';
  import type { Address } from '../../../core/text/address';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { pick, uploadsOf } from '../../shell/files';
  import { chordOf } from '../../shell/keys';
  import { percent, t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Cited from './Cited.svelte';

  const WAIT_MS = 150;

  const { editor }: { editor: EditorState } = $props();
  let comparison = $state.raw<Result<'comparison'>>(null);
  /** The difference in hand goes by its address, since the list changes with the book. */
  let held = $state<{ address?: Address; nth: number }>({ nth: 0 });
  const differences = $derived(comparison?.differences ?? []);
  const other = $derived(comparison?.name);
  const at = $derived.by(() => {
    const nth = differences.findIndex(({ address }) => address === held.address);
    return nth < 0 ? Math.min(held.nth, differences.length - 1) : nth;
  });
  const difference = $derived(differences[at]);
  const shown = (marks: readonly Mark[]): string => marks.join('') || t('none');

  $effect(() => {
    void editor.edits;
    const timer = setTimeout(
      () => app.attempt(async () => (comparison = await engine.comparison(editor.id))),
      WAIT_MS,
    );
    return () => clearTimeout(timer);
  });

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
    held = { address: next.address, nth };
    void editor.goTo(next.address);
  }

  /** Side A is whatever the book says there now. */
  function take(side: 'a' | 'b'): void {
    const [nth, { address, b: marks }] = [at, difference!];
    const origin = other ? 'transfer' : 'scholar';
    void editor.act(async () => {
      await editor.moveTo(address);
      await editor.send(
        side === 'a'
          ? { type: 'accept', at: address, scope: 'gap', seen: null }
          : { type: 'set', at: address, marks, origin },
      );
    });
    go(nth + 1);
  }

  const keys: Record<string, () => unknown> = {
    a: () => take('a'),
    b: () => take('b'),
    n: () => go(at + 1),
    p: () => go(at - 1),
  };
</script>

<div class="row">
  <button onclick={() => pick('files', compare)}>{t('With another edition…')}</button>
  <button onclick={() => compare(null)}>{t('With the model')}</button>
</div>

{#if comparison}
  <p class="faint">
    {t(
      'Differences: {0}. Agreement {1}%, mark F1 {2}.',
      comparison.total,
      comparison.agreement,
      comparison.mark.f1,
    )}
    {other ? '' : t('The likeliest mistakes come first.')}
  </p>
  {#if difference}
    <!-- svelte-ignore a11y_no_static_element_interactions -->
    <div class="stack" onkeydown={(event) => keys[chordOf(event)]?.()}>
      <div class="sides">
        <button onclick={() => take('a')} {@attach (button) => button.focus()}>
          <span class="faint">{t('This book')} <kbd>A</kbd></span><b class="han">
            {shown(difference.a)}
          </b>
        </button>
        <button onclick={() => take('b')}>
          <span class="faint">{other ?? t('The model')} <kbd>B</kbd></span><b class="han">
            {shown(difference.b)}
          </b>
        </button>
      </div>
      <div class="row">
        <button disabled={at === 0} onclick={() => go(at - 1)}>{t('Previous')}<kbd>P</kbd></button>
        <span class="grow faint count">{at + 1} / {differences.length}</span>
        <button disabled={at + 1 === differences.length} onclick={() => go(at + 1)}>
          {t('Next')}<kbd>N</kbd>
        </button>
      </div>
      <ul class="places">
        {#each differences.slice(Math.max(at - 2, 0), at + 12) as one (one.address)}
          {const nth = $derived(differences.indexOf(one))}
          <li>
            <button aria-current={nth === at} onclick={() => go(nth)}>
              <Cited
                {...one}
                marks={`[${one.a.join('')}|${one.b.join('')}]`}
                page={one.confirmed
                  ? '✓'
                  : one.chance === undefined
                    ? one.page
                    : percent(one.chance)}
              />
            </button>
          </li>
        {/each}
      </ul>
    </div>
  {/if}
{/if}

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px;
  }
  .sides button {
    flex-direction: column;
    overflow-wrap: anywhere;
  }
  b {
    font-size: 22px;
  }
  .count {
    text-align: center;
  }
</style>
