<script lang="ts">
  import type { Result } from '../../shell/engine';
  import { t } from '../../shell/words';

  type Props = Result<'inconsistencies'> & { choose: (phrase: string) => unknown };

  const { total, phrases, choose }: Props = $props();
  const groups = $derived([
    ['Confirmed in different ways', phrases.filter(({ confirmed }) => confirmed)],
    ['Suggested or printed in different ways', phrases.filter(({ confirmed }) => !confirmed)],
  ] as const);
</script>

{#if total === 0}<p class="faint">{t('None was found.')}</p>{/if}
{#if phrases.length < total}
  <p class="faint">{t('The first {0} are listed.', phrases.length)}</p>
{/if}
{#each groups.filter(([, listed]) => listed.length > 0) as [title, listed] (title)}
  <h3>{t(title)}</h3>
  <ul class="places inconsistent">
    {#each listed as { phrase, ways }, at (at)}
      <li>
        <button onclick={() => choose(phrase)}>
          {#each ways as { text, count }, nth (nth)}
            <span class="row">
              <span class="han grow">{text}</span>
              <span class="faint">{count}</span>
            </span>
          {/each}
        </button>
      </li>
    {/each}
  </ul>
{/each}

<style>
  li {
    content-visibility: auto;
    contain-intrinsic-size: auto 58px;
  }
  .han {
    font-size: 15px;
  }
</style>
