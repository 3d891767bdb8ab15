<script lang="ts">
  import { untrack } from 'svelte';
  import { phraseOf } from '../../../core/search/concordance';
  import type { Address } from '../../../core/text/address';
  import { app, screenOfBook } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import Choice from '../../shell/Choice.svelte';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Inconsistent from './Inconsistent.svelte';
  import Correct from './Correct.svelte';

  const MOST_WAYS = 6;

  const { editor }: { editor: EditorState } = $props();
  let typed = $state(untrack(() => editor.selectedText()));
  let found = $state.raw<Result<'concordance'>>({ total: 0, doubtful: [], ways: [], hits: [] });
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
      const commonest = phraseOf(phrase)?.gaps.size ? phrase.trim() : result.ways[0]?.text;
      [all, exceptions, choice] = [true, result.doubtful, commonest ?? ''];
      [current, searched, underline] = [-1, phrase, null];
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

  async function apply(event: Event): Promise<void> {
    event.preventDefault();
    const made = await editor.start(
      () =>
        engine.applyChoice(editor.id, typed, choice, underline, {
          all,
          exceptions: [...exceptions],
        }),
      'Apply to a phrase',
    );
    if (!made) return;
    const { changed, unchanged, skipped } = made;
    const report = [
      t('Places changed: {0}.', changed),
      unchanged > 0 && t('Already so, and now confirmed: {0}.', unchanged),
      skipped > 0 &&
        t('Passed over, as part of a longer title or in the way of other work: {0}.', skipped),
    ];
    app.tell(report.filter(Boolean).join(' '), screenOfBook(editor.id));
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

{#if conflicts && typed.trim()}
  <button class="quiet back" onclick={() => ((typed = ''), check())}>
    ← {t('Back to the inconsistent phrases')}
  </button>
{/if}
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
    <div class="row ways">
      {#each found.ways.slice(0, MOST_WAYS) as { text, count } (text)}
        <button onclick={() => (choice = text)}>
          <span class="han">{text}</span><span class="faint">{count}</span>
        </button>
      {/each}
    </div>
    <form class="stack" onsubmit={apply}>
      <label class="field">
        {t('Punctuate as')}<input class="han" required bind:value={choice} />
      </label>
      <p class="faint">
        {t(
          'Marks before and after the phrase, and quotation marks, change only where you type them.',
        )}
      </p>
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
        <button class="primary" disabled={ticked === 0}>{t('Apply to {0}', ticked)}</button>
      </div>
    </form>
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
  {#if conflicts}<Inconsistent {...conflicts} choose={(phrase) => (typed = phrase)} />{/if}
{/if}

<style>
  .tabs {
    gap: 16px;
  }
  .back {
    align-self: start;
    padding-block: 0;
  }
  li {
    content-visibility: auto;
    contain-intrinsic-size: auto 35px;
  }
  .faint {
    font-family: system-ui, sans-serif;
  }
</style>
