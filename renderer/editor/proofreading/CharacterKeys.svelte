<!-- The keys of the pass for doubtful characters, beside the crop of the one that is selected. -->
<script lang="ts">
  import { DROPPED } from '../../../core/scans/page';
  import { shownAs } from '../../shell/keys';
  import { singleClick } from '../../shell/single-click';
  import { t } from '../../shell/words';
  import CommandButton from '../CommandButton.svelte';
  import type { EditorState } from '../state.svelte';
  import Crop from './Crop.svelte';
  import { ALTERNATIVE_KEYS } from './proofreading.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { proofreading } = $derived(editor);
  const { aim, place, images } = $derived(proofreading);
  const lang = $derived(editor.view.opened.language);
  const own = $derived(place?.at === aim?.to && place?.unit === aim?.unit ? place : undefined);
  const doing = (step: () => unknown) => singleClick(() => editor.act(step));
</script>

<div class="characters">
  {#if aim}
    {const { unit } = $derived(aim)}
    <div class="scanned">
      {#if own?.box}<Crop {images} place={own} />{/if}
    </div>
    <button
      class="reading"
      aria-pressed="true"
      title={t(unit === DROPPED ? 'Keep the □' : 'Confirm the character')}
      onclick={doing(() => proofreading.settle(unit))}
    >
      <span class="han" {lang}>{unit}</span><kbd>{shownAs('Space')}</kbd>
    </button>
    {#each own?.alternatives.slice(0, ALTERNATIVE_KEYS.length) ?? [] as other, nth (nth)}
      <button class="reading" onclick={doing(() => proofreading.settle(other))}>
        <span class="han" {lang}>{other}</span><kbd>{ALTERNATIVE_KEYS[nth]}</kbd>
      </button>
    {/each}
    <CommandButton {editor} name="Type the character…" keyed />
    <button class="quiet" onclick={doing(() => proofreading.settle(''))}>
      {t('No character here')}<kbd>X</kbd>
    </button>
  {:else}
    <span class="faint">
      {t(
        editor.review.left() > 0
          ? 'N goes to the next doubtful character. A click on the scan selects any other.'
          : 'No doubtful character is left. M goes on to the breaks.',
      )}
    </span>
  {/if}
  <span class="grow"></span>
  <CommandButton {editor} name="Next doubt" keyed />
</div>

<style>
  .characters {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    align-items: center;
    min-height: 72px;
    padding: 4px 2px;
    white-space: nowrap;
  }
  .characters :global(button.quiet) {
    color: var(--ink);
  }
  .scanned {
    display: flex;
    width: 64px;
    margin-right: 8px;
  }
  .reading {
    flex-direction: column;
    gap: 2px;
    width: 56px;
    height: 64px;
    padding: 0;
  }
  .reading[aria-pressed='true'] {
    border-color: var(--ink);
  }
  .reading + :global(.quiet) {
    margin-left: 8px;
  }
  .han {
    font-size: 30px;
    line-height: 36px;
  }
</style>
