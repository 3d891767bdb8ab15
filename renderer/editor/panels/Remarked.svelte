<script lang="ts">
  import type { Remark } from '../../../core/spans/span';
  import { t } from '../../shell/words';

  const { subject, remark }: { subject: string; remark: Remark } = $props();
</script>

{#if remark.kind === 'comment'}
  {#if subject}<span class="han commented">{subject}</span>{/if}
  {#if remark.resolved}<b class="faint">{t('Resolved')}</b>{:else if remark.query}<b
      class="problem"
    >
      {t('Query')}
    </b>{/if}
  {remark.text}
{:else if remark.kind === 'emendation'}
  <span class="han">{subject && `（${subject}）`}{remark.reading && `〔${remark.reading}〕`}</span>
  {remark.silent ? t('Silent correction') : remark.collation}
{:else if remark.kind === 'variant'}
  <span class="han">{remark.collation || subject}</span>
{:else}
  <span class="text"><span class={remark.line}>{subject}</span></span>
{/if}
