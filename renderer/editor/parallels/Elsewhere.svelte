<!-- How other books punctuate the selection, or the characters around the cursor. -->
<script lang="ts">
  import { citationOf } from '../../../core/references/quoting';
  import type { Result } from '../../shell/engine';
  import { t } from '../../shell/words';

  const { found, lang }: { found: Result<'elsewhere'>; lang: string } = $props();
  /** So many of the commonest ways have their lines in view at once. */
  const UNFOLDED = 2;
</script>

<h3>{t('How other books punctuate this')}</h3>
{#each found?.ways ?? [] as { text, count, lines }, nth (text)}
  <details open={nth < UNFOLDED}>
    <summary>
      <span class="han way" {lang}>{text}</span>
      <span class="faint number">{t('Places: {0}', count)}</span>
    </summary>
    <ul class="han" {lang}>
      {#each lines as line, at (at)}
        <li>
          {line.before}<mark>{line.text}</mark>{line.after}
          <cite class="faint">{citationOf(line)}</cite>
        </li>
      {/each}
    </ul>
  </details>
{:else}
  <p class="faint">{t('No punctuated reference has these characters.')}</p>
{/each}
{#if found?.sampled}<p class="faint">
    {t('They are too common to count, so this is a sample.')}
  </p>{/if}

<style>
  summary {
    cursor: pointer;
  }
  .way {
    font-size: 17px;
  }
  .number {
    float: right;
    line-height: 26px;
  }
  ul {
    margin: 0;
    padding: 0 0 0 14px;
    list-style: none;
  }
  li {
    padding-block: 4px;
    border-bottom: 1px solid var(--rule);
    line-break: strict;
  }
  cite {
    display: block;
    font-style: normal;
    text-align: end;
  }
</style>
