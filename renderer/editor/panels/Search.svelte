<script lang="ts">
  import { untrack } from 'svelte';
  import { phraseOf } from '../../../core/search/concordance';
  import type { Address } from '../../../core/text/address';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import Choice from '../../shell/Choice.svelte';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Correct from './Correct.svelte';

  const { editor }: { editor: EditorState } = $props();
  let typed = $state(untrack(() => editor.selectedText()));
  let found = $state.raw<Result<'concordance'>>({ total: 0, doubtful: [], hits: [] });
  /** Every place is ticked, or none is, but for the exceptions. Not all of them are listed. */
  let all = $state(true);
  let exceptions = $state.raw<readonly Address[]>([]);
  const ticked = $derived(all ? found.total - exceptions.length : exceptions.length);
  let choice = $state('');
  let underline = $state<'name' | 'title' | null>(null);
  let doing = $state<'punctuate' | 'correct'>('punctuate');
  let current = $state(-1);
  let conflicts = $state.raw<Result<'inconsistencies'>>();
  let searched: string | undefined;

  const patterns = $derived(
    Object.entries(
      found.hits.reduce<Record<string, number>>(
        (counts, { phrase }) =>
          Object.assign(counts, { [` ${phrase}`]: (counts[` ${phrase}`] ?? 0) + 1 }),
        {},
      ),
    )
      .sort((a, b) => b[1] - a[1])
      .slice(0, 6),
  );

  $effect(() => {
    // Each edit makes the search run again.
    void editor.edits;
    const phrase = typed;
    const timer = setTimeout(async () => {
      const result = await app.attempt(() => engine.concordance(editor.id, phrase));
      if (!result || phrase !== typed) return;
      found = result;
      // A place that an edit has taken away is no longer an exception.
      if (result.hits.length === result.total)
        exceptions = exceptions.filter((at) => result.hits.some(({ from }) => from === at));
      if (phrase === searched) return;
      // Marks that were typed with the phrase are the way that it is meant to read.
      const commonest = phraseOf(phrase)?.gaps.size ? phrase.trim() : patterns[0]?.[0].slice(1);
      [all, exceptions, choice] = [true, result.doubtful, commonest ?? ''];
      [current, searched] = [-1, phrase];
    }, 120);
    return () => clearTimeout(timer);
  });

  function goToHit(nth: number): void {
    const hit = found.hits.at(nth % found.hits.length);
    if (!hit) return;
    current = found.hits.indexOf(hit);
    void editor.goTo(hit.to, hit.from);
  }

  const tick = (hit: Address, wanted: boolean): unknown =>
    (exceptions =
      wanted === all ? exceptions.filter((other) => other !== hit) : [...exceptions, hit]);

  async function apply(): Promise<void> {
    const made = await editor.start(
      () =>
        engine.applyChoice(editor.id, typed, choice, underline, {
          all,
          exceptions: [...exceptions],
        }),
      'Apply to a phrase',
    );
    if (made && made.skipped > 0)
      app.tell(
        t(
          'Applied: {0}. Passed over, as part of a longer title or in the way of other work: {1}.',
          made.applied,
          made.skipped,
        ),
      );
  }

  const check = async (): Promise<unknown> =>
    (conflicts = await editor.start(() => engine.inconsistencies(editor.id), 'Suggesting marks'));
</script>

<input
  id="phrase"
  type="search"
  class="han"
  aria-label={t('Phrase')}
  placeholder={t('Phrase, with or without marks')}
  bind:value={typed}
  onkeydown={({ key, shiftKey, isComposing }) =>
    key === 'Enter' && !isComposing && goToHit(current + (shiftKey ? -1 : 1))}
  {@attach (input) => input.focus()}
/>

{#if found.hits.length > 0}
  <div class="row tabs" role="radiogroup" aria-label={t('At the ticked places')}>
    <label class="check">
      <input type="radio" value="punctuate" bind:group={doing} />{t('Punctuate')}
    </label>
    <label class="check">
      <input type="radio" value="correct" bind:group={doing} />{t('Correct (徑改)')}
    </label>
  </div>
  {#snippet places()}
    <label class="check grow">
      <input
        type="checkbox"
        bind:checked={() => ticked === found.total, (wanted) => ([all, exceptions] = [wanted, []])}
      />{t('Places: {0}', found.total)}
    </label>
  {/snippet}
  {#if doing === 'correct'}
    <Correct {editor} searched={typed} ticks={{ all, exceptions }} {ticked} {places} />
  {:else}
    <div class="row">
      {#each patterns as [pattern, count] (pattern)}
        <button onclick={() => (choice = pattern.slice(1))}>
          <span class="han">{pattern}</span><span class="faint">{count}</span>
        </button>
      {/each}
    </div>
    <label class="field">{t('Punctuate as')}<input class="han" bind:value={choice} /></label>
    <Choice
      label={t('Underline')}
      options={[
        [null, t('none')],
        ['name', '專名線'],
        ['title', '書名線'],
      ] as const}
      bind:value={underline}
    />
    <div class="row">
      {@render places()}
      <button class="primary" disabled={ticked === 0} onclick={apply}>
        {t('Apply to {0}', ticked)}
      </button>
    </div>
  {/if}
  {#if found.hits.length < found.total}
    <p class="faint">{t('The first {0} are listed.', found.hits.length)}</p>
  {/if}
  <ul class="places hits">
    {#each found.hits as { from, before, phrase, after, page }, at (from)}
      <li>
        <input
          type="checkbox"
          aria-label={before + phrase + after}
          bind:checked={() => exceptions.includes(from) !== all, (wanted) => tick(from, wanted)}
        />
        <button class="han" aria-current={at === current} onclick={() => goToHit(at)}>
          {before}<mark>{phrase}</mark>{after} <span class="faint">{page}</span>
        </button>
      </li>
    {/each}
  </ul>
{:else if typed.trim()}
  <p class="faint">{t('Places: {0}', 0)}</p>
{:else}
  <button onclick={check}>{t('Find phrases punctuated in two ways')}</button>
  {#if conflicts}
    <ul class="places">
      {#each conflicts as { phrase, count }, at (at)}
        <li>
          <button class="han" onclick={() => (typed = phrase)}>
            {phrase} <span class="faint">{count}</span>
          </button>
        </li>
      {:else}
        <li class="faint">{t('None was found.')}</li>
      {/each}
    </ul>
  {/if}
{/if}

<style>
  .tabs {
    gap: 16px;
  }
  li {
    content-visibility: auto;
    contain-intrinsic-size: auto 35px;
  }
  .faint {
    font-family: system-ui, sans-serif;
  }
</style>
