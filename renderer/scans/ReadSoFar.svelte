<!-- How far a recognition has come and, in a long one, when it should end. -->
<script lang="ts">
  import { locale, t } from '../shell/words';

  /** The pace is not known from fewer pages. */
  const ENOUGH = 3;

  const { share, pages }: { share: number; pages: number } = $props();
  const read = $derived(Math.round(share * pages));
  // svelte-ignore state_referenced_locally
  const first = { read, time: Date.now() };
  const minutes = $derived.by(() => {
    const timed = read - first.read;
    if (timed < ENOUGH) return 0;
    return Math.round(((pages - read) * (Date.now() - first.time)) / timed / 60_000);
  });
</script>

<p class="faint">
  {t('Recognised so far: {0} of {1} pages.', read, pages)}
  {#if minutes > 0}
    {t('It should end {0}.', new Intl.RelativeTimeFormat(locale()).format(minutes, 'minute'))}
  {/if}
</p>
