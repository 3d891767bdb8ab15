<script lang="ts">
  import { spell } from '../../../core/marks/excerpt';
  import { marksAt } from '../../../core/marks/proof';
  import { previewOf } from '../../../core/review/preview';
  import { shownAs } from '../../shell/keys';
  import { t } from '../../shell/words';
  import { READING_KEYS } from '../review/review.svelte';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
</script>

<!-- What a screen reader says of the gap at the cursor. -->
<p class="spoken" aria-live="polite">
  {#if editor.spot}
    {const { segment, gap } = $derived(editor.spot)}
    {segment.passage.units.slice(Math.max(gap - 3, 0), gap).join('')}
    {spell(marksAt(segment, gap)) || t('none')}
    {segment.passage.units.slice(gap, gap + 3).join('')}
    {#each editor.review.choice?.readings ?? [] as reading, nth (nth)}
      <span>
        {shownAs(READING_KEYS[nth]!)}
        {previewOf(segment, reading, 2)
          .map(({ text, look }) => (look === 'taken' ? '' : text))
          .join('')}
      </span>
    {/each}
  {/if}
</p>

<style>
  .spoken {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
</style>
