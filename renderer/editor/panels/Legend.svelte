<script lang="ts">
  import { LAYERS } from '../../../core/text/layers';
  import { app } from '../../shell/app.svelte';
  import Details from '../../shell/Details.svelte';
  import { percent, t, type Message } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();

  const samples: readonly (readonly [
    look: string,
    mark: string,
    meaning: Message,
    shade?: number,
  ])[] = [
    ['mark suggested', '，', 'Suggested, and no doubt of this pass'],
    ['mark suggested', '，', 'Suggested: the deeper the shade, the more doubt', 0.6],
    ['nearly', '', 'The model nearly put a mark here', 0.7],
    ['mark confirmed', '，', 'Confirmed by you'],
    ['mark unread', '，', 'Accepted unread; it is not learned from'],
    ['mark source', '，', 'The source’s own'],
    ['mark transferred', '，', 'Transferred from another edition'],
    ['name suggested starts ends', '陸機', 'A suggested name, shaded as a mark is', 0.4],
    ['name confirmed starts ends', '陸機', 'A confirmed name'],
    ['name unread starts ends', '陸機', 'A name accepted unread'],
    ['doubtful', '疑', 'A doubtful character of the scan'],
    ['variant', '異', 'A witness differs here'],
    ['mark confirmed stray', '「', 'Not closed, not opened, or crossing another pair'],
  ];
</script>

<dl>
  {#each samples as [look, mark, meaning, shade] (meaning)}
    <dt class="text" lang="zh-Hant">文<span class={look} style:--shade={shade}>{mark}</span>字</dt>
    <dd>{t(meaning)}</dd>
  {/each}
  <dt class="text layers" lang="zh-Hant">
    {#each LAYERS as layer (layer)}<span data-layer={layer}>{layer}</span>{/each}
  </dt>
  <dd>{t('The layers of a 注疏 edition')}</dd>
</dl>
<p class="faint">
  {t(
    'A break is doubtful when it is among the riskiest {0} of the gaps, and anything else when the model is less than {1} sure of it. The strip along the book is shaded where the present pass has many doubts, and turns red as you decide.',
    percent(app.preferences.reading),
    percent(app.preferences.threshold),
  )}
</p>
<button onclick={() => (app.dialog = 'shortcuts')}>{t('Shortcuts')}<kbd>F1</kbd></button>
<Details>{editor.spot?.segment.suggestion?.model} · {app.device.toUpperCase()}</Details>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 10px 16px;
    align-items: center;
    margin: 0;
  }
  dt {
    font-size: 22px;
    white-space: nowrap;
  }
  .layers {
    display: flex;
    gap: 4px;
    font-size: 14px;
  }
  dd {
    margin: 0;
  }
</style>
