<script lang="ts">
  import { onMount } from 'svelte';
  import type { Address, Stretch } from '../../../core/text/address';
  import { app } from '../../shell/app.svelte';
  import Choice from '../../shell/Choice.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  interface Props {
    editor: EditorState;
    hidden: boolean;
    /** Undefined is the whole book. */
    onchange: (range: Stretch<Address> | undefined) => void;
  }

  const { editor, hidden, onchange }: Props = $props();
  let volumes = $state.raw<Result<'volumes'>>([]);
  let first = $state(0);
  let last = $state(0);
  const options = $derived(volumes.map(({ title }, at) => [at, title] as const));

  function choose(from: number, to: number): void {
    [first, last] = [from, to];
    const isWhole = from === 0 && to === volumes.length - 1;
    onchange(isWhole ? undefined : { from: volumes[from]!.from, to: volumes[to]!.from });
  }

  onMount(
    () =>
      void app.attempt(async () => {
        volumes = await engine.volumes(editor.id);
        choose(0, volumes.length - 1);
      }),
  );
</script>

{#if volumes.length > 1 && !hidden}
  <Choice
    label={t('From 卷')}
    {options}
    bind:value={() => first, (at) => choose(at, Math.max(at, last))}
  />
  <Choice
    label={t('To 卷')}
    {options}
    bind:value={() => last, (at) => choose(Math.min(at, first), at)}
  />
{/if}
