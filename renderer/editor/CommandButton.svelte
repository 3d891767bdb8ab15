<script lang="ts">
  import { shownAs } from '../shell/keys';
  import { singleClick } from '../shell/single-click';
  import { t, type Message } from '../shell/words';
  import { commandNamed } from './commands';
  import type { EditorState } from './state.svelte';

  interface Props {
    editor: EditorState;
    /** The command's title. */
    name: Message;
    /** Shown in place of the title. */
    label?: Message;
    pressed?: boolean;
    /** Shows the key on the button, and not only under the pointer. */
    keyed?: boolean;
  }

  const { editor, name, label = name, pressed, keyed = false }: Props = $props();
  const { title, keys, menu, run } = $derived(commandNamed(editor, name));
  const key = $derived(keys[0] && shownAs(keys[0]));
</script>

<button
  class="quiet"
  title={key && `${title} (${key})`}
  aria-pressed={pressed}
  onclick={menu === 'Decide' ? singleClick(run) : run}
>
  {t(label)}{#if keyed}<kbd>{key}</kbd>{/if}
</button>
