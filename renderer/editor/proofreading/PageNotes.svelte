<!-- What the text lacks of a scan: this page's columns that were set aside, and the pages to check. -->
<script lang="ts">
  import { phrase } from '../../../core/messages/phrase';
  import { app } from '../../shell/app.svelte';
  import Details from '../../shell/Details.svelte';
  import { engine, type Result } from '../../shell/engine';
  import Said from '../../shell/Said.svelte';
  import { t, type Message } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import { whatOf, type PageToCheck } from './troubles';

  interface Props {
    editor: EditorState;
    page: Result<'scannedPage'>;
    onturn: (number: number) => unknown;
  }

  const ASIDES = { fold: 'Fold (版心)', margin: 'Margin' } as const satisfies Record<
    string,
    Message
  >;

  const { editor, page, onturn }: Props = $props();
  let pages = $state.raw<PageToCheck[]>([]);
  const asides = $derived(page?.asides.length);
  const isLeftOut = $derived(page?.isLeftOut);

  $effect(() => {
    void [asides, isLeftOut];
    void app.attempt(async () => (pages = (await engine.pagesToCheck(editor.id)) ?? []));
  });

  function leaveOut({ characters }: NonNullable<Props['page']>): void {
    const [from, to] = [characters[0]!.at, characters.at(-1)!.at];
    void editor.act(() => editor.send({ type: 'leaveOut', from, to }));
  }
</script>

<!-- It has room for a 版心 and the list, so that the scan keeps its size on all ordinary pages. -->
<div class="notes">
  <div class="own">
    {#if page?.failure}
      <div class="problem">
        <Said phrase={phrase('It could not be read: {0}', page.failure)} />
      </div>
    {:else if page?.isLeftOut}
      <p class="faint">{t('This page is left out of the text.')}</p>
    {:else if page?.trouble}
      <div class="row aside">
        <p class="problem grow">{whatOf(page)}</p>
        {#if page.characters.length > 0 && !editor.inReadingView}
          <button class="quiet" onclick={() => leaveOut(page!)}>{t('Leave this page out')}</button>
        {/if}
      </div>
    {/if}
    {#each page?.asides ?? [] as { nth, why, text } (nth)}
      <div class="row aside">
        <span class="faint">{t('Set aside')} · {t(ASIDES[why])}</span>
        <span class="han grow" lang={editor.view.opened.language} title={text}>{text}</span>
        {#if !editor.inReadingView}
          <button
            class="quiet"
            onclick={() => editor.act(() => editor.proofreading.putBack(page!.number, nth))}
          >
            {t('Put into the text')}
          </button>
        {/if}
      </div>
    {/each}
  </div>
  {#if pages.length > 0}
    <Details summary={t('Pages to check ({0})', pages.length)}>
      <ul class="places">
        {#each pages as one (one.number)}
          <li>
            <button aria-current={one.number === page?.number} onclick={() => onturn(one.number)}>
              {t('Page {0}', one.number)} <span class="faint">{whatOf(one)}</span>
            </button>
          </li>
        {/each}
      </ul>
    </Details>
  {/if}
</div>

<style>
  .notes {
    flex: none;
    min-height: 52px;
    margin-block: -6px;
  }
  .own,
  .places {
    max-height: max(13vh, 80px);
    overflow: auto;
  }
  .problem {
    font-size: 13px;
  }
  .aside {
    flex-wrap: nowrap;
  }
  .han {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .aside button {
    flex: none;
    padding-block: 1px;
    color: var(--ink);
    font-size: 13px;
  }
</style>
