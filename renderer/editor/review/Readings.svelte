<script lang="ts">
  import { previewOf } from '../../../core/review/preview';
  import type { Choice } from '../../../core/review/readings';
  import type { Segment } from '../../../core/structure/segments';
  import { shownAs } from '../../shell/keys';
  import { singleClick } from '../../shell/single-click';
  import type { EditorState } from '../state.svelte';
  import { takeReading } from './keys';
  import { READING_KEYS } from './review.svelte';

  const REACH = 2;

  const { editor, choice, segment }: { editor: EditorState; choice: Choice; segment: Segment } =
    $props();

  /** The click is not the text's, which would move the cursor. */
  function keep(event: MouseEvent): void {
    event.stopPropagation();
    event.preventDefault();
  }
</script>

<div class="readings">
  {#each choice.readings as reading, nth (nth)}
    {const pieces = $derived(
      previewOf(segment, reading, REACH).filter(({ look }) => look !== 'taken'),
    )}
    <button
      tabindex="-1"
      onmousedown={keep}
      onmousemove={keep}
      onclick={singleClick(() => takeReading(editor, nth))}
    >
      <kbd>{shownAs(READING_KEYS[nth]!)}</kbd>
      <!-- prettier-ignore -->
      <span class="han">{#each pieces as { text, look }, at (at)}{#if look === 'put'}<mark>{text}</mark>{:else}{text}{/if}{/each}</span>
    </button>
  {/each}
</div>

<style>
  /* It is as slim as the space between two lines, and so hides no text. */
  .readings {
    position: absolute;
    z-index: 1;
    inset-block-start: calc(50% + 0.64em);
    inset-inline-start: calc(50% + var(--shift, 0px));
    display: flex;
    border-radius: 4px;
    background: var(--card);
    box-shadow: 0 0 0 1px var(--faint);
    pointer-events: auto;
    white-space: nowrap;
  }
  :global(.vertical) .readings {
    inset-block-start: calc(50% + 0.54em);
  }
  button {
    gap: 5px;
    padding-block: 0;
    padding-inline: 6px 10px;
    border: 0;
    border-radius: 0;
    background: none;
    font-size: max(0.68em, 12px);
    line-height: 1.28;
    writing-mode: inherit;
  }
  button + button {
    border-inline-start: 1px solid var(--rule);
  }
  kbd {
    padding: 0;
    border: 0;
    line-height: 1;
  }
  mark {
    font-weight: 900;
  }
</style>
