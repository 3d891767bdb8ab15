<script lang="ts">
  import CommandButton from '../CommandButton.svelte';
  import { PANEL_TITLES } from '../commands';
  import type { EditorState, Panel } from '../state.svelte';

  const { editor, panel }: { editor: EditorState; panel: Panel } = $props();
</script>

<CommandButton {editor} name={PANEL_TITLES[panel]} pressed={editor.panel === panel} />
