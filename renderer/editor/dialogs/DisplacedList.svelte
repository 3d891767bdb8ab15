<script lang="ts">
  import type { Displaced } from '../../../core/edits/mapping';
  import { isRemark, type Division, type Proofread, type Staging } from '../../../core/spans/span';
  import { t, type Message } from '../../shell/words';
  import Cited from '../panels/Cited.svelte';
  import Remarked from '../panels/Remarked.svelte';

  const KINDS: Record<(Division | Staging | Proofread)['kind'], Message> = {
    split: 'Split the paragraph here',
    join: 'Join to the paragraph before',
    heading: 'Heading or paragraph',
    paragraph: 'Heading or paragraph',
    note: 'Note or main text',
    inline: 'Note or main text',
    layer: 'Next layer (經, 注, 疏, 音義)',
    stage: 'Stage of the 卷',
    proofread: 'Confirm the character',
  };

  const {
    all,
    fate,
    heading,
  }: { all: readonly Displaced[]; fate: Displaced['fate']; heading: string } = $props();
  const listed = $derived(all.filter((one) => one.fate === fate));
</script>

{#if listed.length > 0}
  <p>{heading}</p>
  <ul class="places">
    {#each listed as { span, subject, ...citation }, at (at)}
      <li>
        <div class="grow">
          <Cited {...citation} />
          {#if span?.state === 'rejected' && span.kind === 'underline'}<span class="han">
              {subject}
            </span>
            <span class="faint">
              {t('Rejected as a name')}
            </span>{:else if span && isRemark(span)}<Remarked
              {subject}
              remark={span}
            />{:else if span}
            <span class="faint">{t(KINDS[span.kind as keyof typeof KINDS])}</span>
          {/if}
        </div>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    max-height: 40vh;
    overflow: auto;
  }
  li {
    padding-block: 6px;
  }
</style>
