<script lang="ts">
  import type { Mark } from '../../../core/marks/marks';
  import { marksAt } from '../../../core/marks/proof';
  import { decide } from '../../../core/edits/marking';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { pick, uploadsOf } from '../../shell/files';
  import { chordOf } from '../../shell/keys';
  import { percent, t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Cited from './Cited.svelte';

  const { editor }: { editor: EditorState } = $props();
  let comparison = $state.raw<Result<'compareWith'>>();
  let other = $state<string | null>(null);
  let at = $state(0);
  let picked = $state<Record<number, 'a' | 'b'>>({});
  const difference = $derived(comparison?.differences[at]);
  const shown = (marks: readonly Mark[]): string => marks.join('') || t('none');

  async function compare(files: File[] | null): Promise<void> {
    comparison = await app.attempt(
      async () => engine.compareWith(editor.id, files && (await uploadsOf(files))),
      'Comparing',
    );
    [other, picked] = [files?.[0]?.name ?? null, {}];
    go(0);
  }

  function go(nth: number): void {
    const next = comparison?.differences[nth];
    if (next) [at] = [nth, editor.goTo(next.place)];
  }

  async function take(side: 'a' | 'b'): Promise<void> {
    const [nth, { place, [side]: wanted }] = [at, difference!];
    void editor.goTo(place);
    const saved = await editor.act((proof, gap) => {
      const marks = wanted.map(
        (mark) =>
          marksAt(proof, gap).find((placed) => placed.mark === mark) ??
          ({
            mark,
            origin: side === 'b' && other ? 'transfer' : 'scholar',
            confidence: 1,
          } as const),
      );
      return editor.rule({ action: 'compare', gaps: decide(proof, gap, marks) });
    });
    if (saved) [picked[nth]] = [side, go(nth + 1)];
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
        <span class="grow faint count">{at + 1} / {comparison.differences.length}</span>
        <button disabled={at + 1 === comparison.differences.length} onclick={() => go(at + 1)}>
          {t('Next')}<kbd>N</kbd>
        </button>
      </div>
      <ul class="places">
        {#each comparison.differences.slice(Math.max(at - 2, 0), at + 12) as one (one)}
          {const nth = $derived(comparison.differences.indexOf(one))}
          <li>
            <button aria-current={nth === at} onclick={() => go(nth)}>
              <Cited
                {...one}
                marks={picked[nth]
                  ? one[picked[nth]].join('')
                  : `[${one.a.join('')}|${one.b.join('')}]`}
                page={picked[nth] ? '✓' : one.chance === undefined ? one.page : percent(one.chance)}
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
