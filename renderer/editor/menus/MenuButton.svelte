<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { DropdownMenu as Menu } from 'bits-ui';
  import { app } from '../../shell/app.svelte';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';
  import type { Line } from './lines';
  import Lines from './Lines.svelte';

  interface Props {
    editor: EditorState;
    label: string;
    lines: readonly Line[];
  }

  const { editor, label, lines }: Props = $props();

  function returnToText(event: Event): void {
    event.preventDefault();
    if (app.dialog === null) focusText();
  }
</script>

<Menu.Root>
  <Menu.Trigger class="quiet">{label}<ChevronDown size={13} /></Menu.Trigger>
  <Menu.Portal>
    <Menu.Content
      class="menu"
      aria-label={label}
      align="end"
      sideOffset={4}
      collisionPadding={8}
      preventScroll={false}
      onCloseAutoFocus={returnToText}
    >
      <Lines {editor} {lines} />
    </Menu.Content>
  </Menu.Portal>
</Menu.Root>
