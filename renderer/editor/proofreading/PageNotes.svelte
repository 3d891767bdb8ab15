<!-- What the text lacks of a scan: this page's columns that were set aside, and the pages to check. -->
<script lang="ts">
  import { phrase } from '../../../core/messages/phrase';
  import type { PageTrouble } from '../../../core/scans/page';
  import { app } from '../../shell/app.svelte';
  import Details from '../../shell/Details.svelte';
  import { engine, type Result } from '../../shell/engine';
  import Said from '../../shell/Said.svelte';
  import { said, t, type Message } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  type Checked = NonNullable<Result<'pagesToCheck'>>[number];

  interface Props {
    editor: EditorState;
    page: Result<'scannedPage'>;
    onturn: (number: number) => unknown;
  }

  const TROUBLES: Record<PageTrouble, Message> = {
    small: 'The image is too small to be read well.',
    table: 'It looks like a table, and its text may be out of order.',
    picture: 'It looks like a picture.',
  };
  const ASIDES = { fold: 'Fold (版心)', margin: 'Margin' } as const satisfies Record<
    string,
    Message
  >;

  const { editor, page, onturn }: Props = $props();
  let pages = $state.raw<Checked[]>([]);
  const asides = $derived(page?.asides.length);

  $effect(() => {
    void asides;
    void app.attempt(async () => (pages = (await engine.pagesToCheck(editor.id)) ?? []));
  });

  function whatOf({ failure, trouble }: Checked): string {
    if (failure) return t('It could not be read: {0}', said(failure));
    return t(trouble ? TROUBLES[trouble] : 'Words in its margin were set aside.');
  }
</script>

<!-- It has room for a 版心 and the list, so that the scan keeps its size on all ordinary pages. -->
<div class="notes">
  <div class="own">
    {#if page?.failure}
      <div class="problem">
        <Said phrase={phrase('It could not be read: {0}', page.failure)} />
      </div>
    {:else if page?.trouble}
      <p class="problem">{whatOf(page)}</p>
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
    padding-block: 1px;
    color: var(--ink);
    font-size: 13px;
  }
</style>
