<script lang="ts">
  import { placesOf } from '../../core/classify/corrections';
  import type { Verdict } from '../../core/classify/items';
  import type { ClassifierManifest } from '../../core/model/manifest';
  import { app } from '../shell/app.svelte';
  import Choice from '../shell/Choice.svelte';
  import { named, percent, t } from '../shell/words';
  import Bars from './Bars.svelte';

  interface Props {
    manifest: ClassifierManifest;
    /** With the corrections so far in place. */
    verdict: Verdict;
    oncorrect: (group: string, label: string) => Promise<void>;
    isCorrected: boolean;
    onwithdraw: () => Promise<void>;
  }

  const { manifest, verdict, oncorrect, isCorrected, onwithdraw }: Props = $props();
  /** A list shows a choice at once, so it is drawn afresh if the choice was not saved. */
  let failures = $state(0);
  const options = $derived(manifest.labels.map((label) => [label, named(label)] as const));
  const labelOf = (group: string): string =>
    group
      ? (verdict.aspects?.[group]?.label ??
        manifest.labels[Number(verdict.labels?.includes(group) ?? 0)]!)
      : (verdict.label ?? '');
  const nextAfter = (tag: string): string =>
    manifest.labels[manifest.labels.indexOf(tag) + 1] ?? manifest.labels[0]!;

  async function correct(group: string, label: string): Promise<void> {
    if (!(await app.attempt(() => oncorrect(group, label).then(() => true)))) failures++;
  }
</script>

{#if verdict.tags}
  {const characters = $derived(Array.from(verdict.text))}
  <p class="faint">{t('Click a character to change its tag.')}</p>
  <div class="tags">
    {#each placesOf(verdict.text) as place, at (at)}
      {const tag = $derived(verdict.tags[at] ?? '')}
      <button
        type="button"
        class="quiet"
        disabled={place === null}
        onclick={() => correct(place!, nextAfter(tag))}
      >
        <span class="han">{characters[at]}</span><small>{tag}</small>
      </button>
    {/each}
  </div>
{:else}
  {#if verdict.scores}
    <Bars
      rows={Object.entries(verdict.scores).map(([name, share]) => ({
        name,
        parts: [[name, share]],
        figure: percent(share),
      }))}
    />
  {/if}
  {#key failures}<div class={{ groups: manifest.groups.length > 1 }}>
      {#each manifest.groups as group (group)}
        <Choice
          label={group ? named(group) : t('Label')}
          {options}
          bind:value={() => labelOf(group), (label) => correct(group, label)}
        />
      {/each}
    </div>{/key}
{/if}
{#if isCorrected}
  <div class="row">
    <button type="button" onclick={() => app.attempt(onwithdraw)}>
      {t('Withdraw my correction')}
    </button>
  </div>
{/if}
{#if verdict.lines}
  <table>
    <tbody>
      {#each verdict.lines as { text, label, scores }, at (at)}
        <tr>
          <td class="han">{text}</td><td>{named(label ?? '')}</td><td class="number faint">
            {percent(scores[label ?? ''] ?? 0)}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  .groups {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr));
    gap: 6px 24px;
  }
  .tags {
    display: flex;
    flex-wrap: wrap;
  }
  .tags button {
    display: grid;
    gap: 0;
    justify-items: center;
    height: auto;
    padding: 2px 4px;
  }
  .tags .han {
    color: var(--ink);
    font-size: 18px;
  }
</style>
