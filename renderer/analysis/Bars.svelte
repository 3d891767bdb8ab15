<script lang="ts">
  import { named } from '../shell/words';

  interface Props {
    /** Each row's parts are stacked, and its figure follows them. */
    rows: readonly {
      name: string;
      parts: readonly (readonly [label: string, share: number])[];
      figure: string | number;
      major?: boolean;
    }[];
  }

  const { rows }: Props = $props();
</script>

<div class="bars">
  {#each rows as { name, parts, figure, major } (name)}
    <span class={{ major }}>{named(name)}</span>
    <span class={['bar', { major }]}>
      {#each parts as [label, share] (label)}<span
          data-label={label}
          title={named(label)}
          style:width="{100 * share}%"
        ></span>{/each}
    </span>
    <span class={['number faint', { major }]}>{figure}</span>
  {/each}
</div>

<style>
  .bars {
    display: grid;
    grid-template-columns: auto minmax(60px, 1fr) 3em;
    gap: 3px 12px;
    align-items: center;
    font-size: 13px;
  }
  .major {
    margin-top: 6px;
    font-weight: 700;
  }
  .bar {
    display: flex;
    height: 10px;
    background: var(--wash);
  }
  [data-label] {
    background: var(--faint);
  }
  [data-label$='positive'] {
    background: var(--vermilion);
  }
  [data-label$='negative'] {
    background: var(--pencil);
  }
  [data-label^='implicit'] {
    opacity: 0.6;
  }
  [data-label='neutral'] {
    opacity: 0.45;
  }
</style>
