<script lang="ts">
  import { untrack } from 'svelte';
  import { earlierAt } from '../emending';
  import type { EditorState } from '../state.svelte';
  import EmendForm from './EmendForm.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { old: first, beside } = untrack(() => earlierAt(editor));
  let old = $state.raw(first);
  const turn = (): unknown => (old = old ? undefined : beside);
</script>

{#key old}<EmendForm {editor} {old} turn={beside && turn} />{/key}
