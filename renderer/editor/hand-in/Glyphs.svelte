<!-- The characters that a press cannot set, each with its places. -->
<script lang="ts">
  import { codePointOf, isRare } from '../../../core/text/rare';
  import { locale, t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import type { Check } from './check.svelte';
  import Places from './Places.svelte';

  const { editor, check }: { editor: EditorState; check: Check } = $props();
  const glyphs = $derived(check.glyphs ?? []);
</script>

<ul class="places">
  {#each glyphs.slice(0, check.most) as { unit, missing, count } (unit)}
    {const open = $derived(unit === check.unit)}
    <li>
      <button aria-expanded={open} onclick={() => (check.unit = open ? null : unit)}>
        <span class="row">
          <span>{isRare(unit) && unit !== '〓' ? `U+${codePointOf(unit)}` : unit}</span>
          <span class="faint grow">{missing ? t('not in Unicode') : t('in no font here')}</span>
          {count.toLocaleString(locale())}
        </span>
      </button>
    </li>
    {#if check.unitPlaces?.unit === unit && open}
      <li class="within"><Places {editor} found={check.unitPlaces} onmore={check.showMore} /></li>
    {/if}
  {/each}
  {#if check.most < glyphs.length}
    <li><button class="quiet" onclick={check.showMore}>{t('Show more')}</button></li>
  {/if}
</ul>

<style>
  .places li.within {
    display: block;
    padding-left: 1em;
  }
</style>
