<script lang="ts">
  import type { AdaptationManifest } from '../../core/model/manifest';
  import { t } from '../shell/words';
  import { titleOfCited } from './titles';

  type Props = Pick<AdaptationManifest['learned'], 'against' | 'scored' | 'before' | 'after'> & {
    name: string;
  };

  const { name, against, scored, before, after }: Props = $props();
  const rows = $derived([
    [against ? titleOfCited(against) : t('The base model'), before],
    [name, after],
  ] as const);
  /** The choice was made on two decimals, so scores that differ never look equal. */
  const digits = $derived(
    before.mark !== after.mark && before.mark.toFixed(1) === after.mark.toFixed(1) ? 2 : 1,
  );
</script>

<table>
  <thead>
    <tr>
      <th>{scored ? t('On {0} held-out characters', scored) : t('On held-out passages')}</th>
      <th class="number">{t('Break F1')}</th>
      <th class="number">{t('Mark F1')}</th>
    </tr>
  </thead>
  <tbody>
    {#each rows as [model, scores], row (row)}
      <tr>
        <td>{model}</td>
        <td class="number">{scores.break.toFixed(digits)}</td>
        <td class="number">{scores.mark.toFixed(digits)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  th.number {
    width: 8em;
  }
</style>
