<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { shownAs } from '../../shell/keys';
  import { singleClick } from '../../shell/single-click';
  import { percent, t, type Message } from '../../shell/words';
  import { accept, removeMark, shiftMark } from '../deciding';
  import type { Aim } from '../naming';
  import type { EditorState } from '../state.svelte';

  const STATES: Record<Aim['name']['state'], Message> = {
    suggested: 'A suggested name, {0} sure',
    unread: 'A name accepted unread, {0} sure',
    confirmed: 'A confirmed name',
  };

  const { editor, aim }: { editor: EditorState; aim: Aim } = $props();
  const { name, text, end } = $derived(aim);
  const [back, on] = $derived(
    app.preferences.vertical ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight'],
  );
  const [longer, shorter] = $derived(end === 'to' ? ([1, -1] as const) : ([-1, 1] as const));
  const keyFor = (step: number): string => shownAs(`Alt+${step > 0 ? on : back}`);
</script>

<span class="han aimed">{text}</span>
<span class="faint state">{t(STATES[name.state], percent(name.confidence))}</span>
<button onclick={singleClick(() => accept(editor, 'gap'))}>
  {t('Accept')}<kbd>{shownAs('Space')}</kbd>
</button>
<button onclick={singleClick(() => removeMark(editor, 'any'))}>
  {t('Not a name')}<kbd>X</kbd>
</button>
<button onclick={() => shiftMark(editor, shorter)}>
  {t('Shorter')}<kbd>{keyFor(shorter)}</kbd>
</button>
<button onclick={() => shiftMark(editor, longer)}>{t('Longer')}<kbd>{keyFor(longer)}</kbd></button>

<style>
  .aimed {
    font-size: 18px;
  }
  .state {
    margin-inline: 6px 10px;
  }
</style>
