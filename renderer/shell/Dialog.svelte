<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { untrack, type Snippet } from 'svelte';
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
    /** In place of closing, for a dialog that was reached from another. */
    onback?: () => unknown;
    children: Snippet;
  }

  const { title, wide = false, action, onsubmit, onback, children }: Props = $props();
  const close = (): unknown => (onback ? onback() : (app.dialog = null));
  let form: HTMLFormElement;

  function show(dialog: HTMLDialogElement): () => void {
    const [name, before] = [
      untrack(() => app.dialog),
      document.activeElement as HTMLElement | null,
    ];
    dialog.showModal();
    dialog.querySelector<HTMLElement>('.body :is(input, textarea, select)')?.focus();
    return () =>
      queueMicrotask(() => {
        // It may have gone with its screen, as on Back, and no key works while one is thought open.
        if (app.dialog === name && !document.querySelector('dialog')) app.dialog = null;
        if (app.dialog === null && document.activeElement === document.body)
          before?.focus({ preventScroll: true });
      });
  }

  /** The browser would take spaces for text, and would object in the system's language. */
  function submit(event: Event): void {
    event.preventDefault();
    for (const field of form.querySelectorAll<HTMLInputElement>('input, textarea'))
      field.setCustomValidity(
        field.required && !field.value.trim() ? t('This cannot be left empty.') : '',
      );
    if (!form.reportValidity() || !onsubmit) return;
    app.dismissInDialog();
    onsubmit();
  }
</script>

<dialog
  class={{ wide }}
  aria-label={title}
  {@attach show}
  oncancel={close}
  onkeydown={(event) => chordOf(event) === 'Mod+Enter' && submit(event)}
>
  <form
    class="stack"
    novalidate
    bind:this={form}
    onsubmit={submit}
    oninput={({ target }) => (target as HTMLInputElement).setCustomValidity('')}
  >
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
  <Notices inDialog />
</dialog>

<style>
  dialog {
    width: 520px;
    margin-top: 8vh;
    max-height: 86vh;
    padding: 0;
    border: 1px solid var(--rule);
    border-radius: 10px;
    background: var(--paper);
    box-shadow: 0 12px 40px rgb(0 0 0 / 0.22);
    color: inherit;
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  form {
    padding: 18px 22px 22px;
    overflow: auto;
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
