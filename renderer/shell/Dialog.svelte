<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { app } from './app.svelte';
  import { chordOf } from './keys';
  import { t } from './words';
  import Notices from './Notices.svelte';

  interface Props {
    title: string;
    wide?: boolean;
    /** With it, the dialog is a form with this on its button. */
    action?: string;
    onsubmit?: () => unknown;
    children: Snippet;
  }

  const { title, wide = false, action, onsubmit, children }: Props = $props();
  const close = (): null => (app.dialog = null);

  function show(dialog: HTMLDialogElement): () => void {
    const before = document.activeElement as HTMLElement | null;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('.body :is(input, textarea, select)')?.focus();
    return () =>
      queueMicrotask(
        () =>
          app.dialog === null &&
          document.activeElement === document.body &&
          before?.focus({ preventScroll: true }),
      );
  }

  function submit(event: Event): void {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<dialog
  class={{ wide }}
  aria-label={title}
  {@attach show}
  oncancel={close}
  onkeydown={(event) => chordOf(event) === 'Mod+Enter' && submit(event)}
>
  <form class="stack" onsubmit={submit}>
    <div class="row">
      <h2 class="grow">{title}</h2>
      <button type="button" class="quiet" aria-label={t('Close')} onclick={close}>
        <X size={16} />
      </button>
    </div>
    <div class="body stack">{@render children()}</div>
    {#if action}
      <div class="row actions">
        <button type="button" onclick={close}>{t('Cancel')}</button>
        <button class="primary">{action}</button>
      </div>
    {/if}
  </form>
  <!-- Nothing outside a modal dialog can be clicked. -->
  <Notices />
</dialog>

<style>
  dialog {
    width: 520px;
    margin-top: 8vh;
    max-height: 86vh;
    padding: 18px 22px 22px;
    border: 1px solid var(--rule);
    border-radius: 10px;
    background: var(--paper);
    box-shadow: 0 12px 40px rgb(0 0 0 / 0.22);
    color: inherit;
  }
  dialog.wide {
    width: 1040px;
  }
  dialog::backdrop {
    background: rgb(30 24 16 / 0.3);
  }
  .actions {
    justify-content: end;
    margin-top: 6px;
  }
</style>
