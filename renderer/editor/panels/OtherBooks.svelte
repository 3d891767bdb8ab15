<script lang="ts">
  import Indexing from '../../references/Indexing.svelte';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { shownAs } from '../../shell/keys';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import Elsewhere from '../parallels/Elsewhere.svelte';
  import Source from '../parallels/Source.svelte';
  import type { EditorState } from '../state.svelte';

  /** The references are asked once the keys have paused so long. */
  const SETTLE_MS = 60;

  const { editor }: { editor: EditorState } = $props();
  const { parallels } = $derived(editor);
  const version = $derived(app.references.version);
  let elsewhere = $state.raw<Result<'elsewhere'>>();

  $effect(() => {
    const { id, selection } = editor;
    void [editor.edits, version];
    let isWanted = true;
    const read = async (): Promise<void> => {
      const [found] = await Promise.all([engine.elsewhere(id, selection), parallels.follow()]);
      if (isWanted) elsewhere = found;
    };
    const timer = setTimeout(() => app.attempt(read), SETTLE_MS);
    return () => ((isWanted = false), clearTimeout(timer));
  });

  const go = (step: 1 | -1) => (): void => (focusText(), void parallels.go(step));
  /** At a doubt or a selection, the question is about those few characters. */
  const isAboutGap = $derived(
    editor.selected.length > 0 ||
      (editor.step === 'punctuation' &&
        editor.spot !== undefined &&
        !parallels.hasArrived &&
        editor.review.isDoubtful(editor.spot.segment, editor.spot.gap)),
  );
</script>

{#snippet ways()}
  {#if elsewhere !== undefined}
    <div class="part"><Elsewhere found={elsewhere} lang={editor.view.opened.language} /></div>
  {/if}
{/snippet}

<div class="row ends">
  <button onclick={go(-1)}>{t('Previous')}<kbd>{shownAs('Shift+p')}</kbd></button>
  <button onclick={go(1)}>{t('Next')}<kbd>{shownAs('Shift+n')}</kbd></button>
</div>
{#if isAboutGap && elsewhere}{@render ways()}{/if}
<div class="part">
  {#if parallels.parallel}<Source {editor} parallel={parallels.parallel} />
  {:else}
    <p class="faint">
      {t('No other book has the passage here. Shift+N goes to the next that one has.')}
    </p>
  {/if}
</div>
{#if isAboutGap ? !elsewhere : elsewhere}{@render ways()}{/if}

<div class="part last">
  <Indexing />
  <div class="row">
    <span class="grow faint">{t('Report of quotations')}</span>
    <button onclick={() => parallels.report('html')}>HTML</button>
    <button onclick={() => parallels.report('txt')}>TXT</button>
    <button onclick={() => parallels.report('json')}>JSON</button>
  </div>
  <button onclick={() => app.go('references')}>{t('Manage the references…')}</button>
</div>

<style>
  .ends {
    justify-content: space-between;
  }
  .part {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding-top: 10px;
    border-top: 1px solid var(--rule);
  }
  .last {
    margin-top: auto;
  }
  .row button {
    padding-inline: 8px;
  }
</style>
