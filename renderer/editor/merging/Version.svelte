<!-- One side of a conflict or of a change, in the words around it. -->
<script lang="ts">
  import { isRemark, type Span } from '../../../core/spans/span';
  import { t, type Message } from '../../shell/words';
  import Remarked from '../panels/Remarked.svelte';
  import type { Item } from './review.svelte';

  const { item, side }: { item: Item; side: 0 | 1 } = $props();
  const { marks, spans, others } = $derived(item.versions[side]);
  // No line starts with a stop or a closer, or ends with an opener.
  const before = $derived(
    [...item.before]
      .slice(-6)
      .join('')
      .replace(/^[\p{Po}\p{Pe}\p{Pf}]+/u, ''),
  );
  const after = $derived(
    [...item.after]
      .slice(0, 5)
      .join('')
      .replace(/[\p{Ps}\p{Pi}]+$/u, ''),
  );
  /** Runs of marks, at the odd places, and the text between them. */
  const pieces = $derived(marks.split(/((?:……|(?!…)\p{P})+)/u));

  const TITLES = {
    split: 'A new paragraph',
    join: 'Joined to the paragraph before',
    heading: 'A heading',
    paragraph: 'Not a heading',
    note: 'A note',
    inline: 'Not a note',
    proofread: 'Confirm the character',
    first: 'First pass (初點)',
    checking: 'Checking (覆校)',
    final: 'Final (定稿)',
  } as const satisfies Record<string, Message>;

  function titleOf(span: Span): string {
    if (span.kind === 'layer') return span.layer ? t('Layer: {0}', span.layer) : t('No layer');
    if (!isRemark(span)) return t(TITLES[span.kind === 'stage' ? span.stage : span.kind]);
    return t(span.kind === 'underline' ? 'Rejected as a name' : 'Dismiss the variant');
  }
</script>

<span class="version">
  {#if item.hasMarks}
    <!-- prettier-ignore -->
    <span class="han">{before}{#each pieces as piece, at (at)}{#if at % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}{#if !marks}<mark>‸</mark>{/if}{after}</span>
  {/if}
  {#each spans as { span, subject }, at (at)}
    <span>
      {#if isRemark(span) && span.state !== 'rejected'}
        <Remarked {subject} remark={span} />
      {:else}
        <!-- prettier-ignore -->
        <span class="han">{#if subject || item.hasMarks}{subject}{:else}{before}<mark>‸</mark>{after}{/if}</span>
        {titleOf(span)}
      {/if}
    </span>
  {/each}
  {#each others as other, at (at)}
    <span>
      {#if 'reply' in other}<b class="faint">{t('Reply')}</b> {other.reply.text}
      {:else if 'resolved' in other}{t('Resolved')}
      {:else if 'witness' in other}{other.witness.siglum} {other.witness.name}
      {:else if 'pair' in other}<span class="han">{other.pair.join('＝')}</span>
      {:else if 'regularised' in other}<span class="han">{other.regularised.join('→')}</span>
      {:else}{t('Regularise')}{/if}
    </span>
  {/each}
  {#if !item.hasMarks && spans.length + others.length === 0}
    <span class="faint">{t('Nothing here')}</span>
  {/if}
</span>

<style>
  .version {
    display: grid;
    max-height: 12em;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .version :global(:is(.han, .text)) {
    font-size: var(--size-of-version);
  }
  mark {
    font-weight: 900;
  }
</style>
