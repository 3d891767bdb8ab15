<script lang="ts">
  import { untrack } from 'svelte';
  import type { Item, Verdict } from '../../core/classify/items';
  import { withCorrections } from '../../core/classify/verdict';
  import type { ClassifierManifest } from '../../core/model/manifest';
  import { app } from '../shell/app.svelte';
  import { engine } from '../shell/engine';
  import Choice from '../shell/Choice.svelte';
  import { named, percent, t } from '../shell/words';
  import Bars from './Bars.svelte';

  interface Props {
    model: string;
    manifest: ClassifierManifest;
    item: Pick<Item, 'text' | 'pair' | 'before' | 'after'>;
    verdict: Verdict;
    corrections: Readonly<Record<string, string>>;
    oncorrect?: (corrections: Record<string, string>) => unknown;
  }

  const { model, manifest, item, verdict, corrections, oncorrect }: Props = $props();
  let saved = $state.raw(untrack(() => corrections));
  const shown = $derived(withCorrections(manifest, verdict, saved));
  const options = $derived(manifest.labels.map((label) => [label, named(label)] as const));
  const labelOf = (group: string): string =>
    group
      ? (shown.aspects?.[group]?.label ??
        manifest.labels[Number(shown.labels?.includes(group) ?? 0)]!)
      : (shown.label ?? '');

  const correct = (group: string, label: string): unknown =>
    app.attempt(async () => {
      await engine.correctLabel(
        model,
        { text: item.text, pair: item.pair, before: item.before, after: item.after },
        group,
        label,
      );
      saved = { ...saved, [group]: label };
      oncorrect?.(saved);
    });
</script>

{#if verdict.tags}
  <p class="han">
    {#each Array.from(item.text) as character, at (at)}<ruby>
        {character}<rt>{verdict.tags[at]?.[0]}</rt>
      </ruby>{/each}
  </p>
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
  <div class={{ groups: manifest.groups.length > 1 }}>
    {#each manifest.groups as group (group)}
      <Choice
        label={group ? named(group) : t('Label')}
        {options}
        bind:value={() => labelOf(group), (label) => correct(group, label)}
      />
    {/each}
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
    grid-template-columns: repeat(auto-fill, minmax(300px, 1fr));
    gap: 6px 24px;
  }
</style>
