<script lang="ts">
  import { DropdownMenu as Menu } from 'bits-ui';
  import { app } from '../../shell/app.svelte';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';
  import type { Line } from './lines';
  import Lines from './Lines.svelte';

  interface Props {
    editor: EditorState;
    at: DOMRect;
    lines: readonly Line[];
    onclose: () => void;
  }

  const { editor, at, lines, onclose }: Props = $props();
  const { vertical, size } = $derived(app.preferences);
  const anchor = $derived.by(() => {
    const box = at;
    return { getBoundingClientRect: () => box };
  });

  function close(): void {
    onclose();
    focusText();
  }
</script>

<!-- It stands clear of the line, so that a mark can be seen as it is moved. -->
<Menu.Root open onOpenChange={close}>
  <Menu.Portal>
    <Menu.Content
      class="menu"
      aria-label={t('At the cursor')}
      customAnchor={anchor}
      side={vertical ? 'left' : 'bottom'}
      align="start"
      sideOffset={0.8 * size}
      collisionPadding={8}
      preventScroll={false}
      onCloseAutoFocus={(event) => event.preventDefault()}
    >
      <Lines {editor} {lines} />
    </Menu.Content>
  </Menu.Portal>
</Menu.Root>
