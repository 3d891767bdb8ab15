<script lang="ts">
  import type { LessonSource } from '../../core/model/manifest';
  import { locale, t } from '../shell/words';

  const SHOWN = 8;

  const { sources }: { sources: readonly LessonSource[] } = $props();
  let all = $state(false);
</script>

<table>
  <thead>
    <tr>
      <th>{t('Learned from')}</th>
      <th class="number">{t('Characters')}</th>
      <th class="number">{t('Stops')}</th>
    </tr>
  </thead>
  <tbody>
    {#each all ? sources : sources.slice(0, SHOWN) as { title, gaps, stops }, row (row)}
      <tr>
        <td class="han">{title}</td>
        <td class="number">{gaps.toLocaleString(locale())}</td>
        <td class="number">{stops.toLocaleString(locale())}</td>
      </tr>
    {/each}
  </tbody>
</table>
{#if !all && sources.length > SHOWN}
  <button type="button" class="quiet" onclick={() => (all = true)}>
    {t('Show all {0} sources', sources.length)}
  </button>
{/if}

<style>
  th.number {
    width: 8em;
  }
</style>
