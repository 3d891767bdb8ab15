<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import { singleClick } from '../../shell/single-click';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';

  /** The book is looked through once the keys have rested so long. */
  const REST_MS = 500;

  const { editor }: { editor: EditorState } = $props();
  let found = $state.raw({ marks: 0, names: 0 });
  /** As many as the scholar has chosen to leave. The offer returns when there are more. */
  let left = $state.raw({ marks: 0, names: 0 });

  $effect(() => {
    void [editor.edits, editor.settings];
    const timer = setTimeout(async () => {
      // The editor itself reports a model that fails, or an engine that is lost.
      found = await engine.outdated(editor.id).catch(() => found);
      left = { marks: Math.min(left.marks, found.marks), names: Math.min(left.names, found.names) };
    }, REST_MS);
    return () => clearTimeout(timer);
  });

  function leave(): void {
    left = found;
    focusText();
  }

  async function redo(): Promise<void> {
    focusText();
    const count = await editor.start(
      () => engine.redoOutdated(editor.id),
      'Redo what was accepted unread',
    );
    if (count === undefined) return;
    found = left = { marks: 0, names: 0 };
    app.say(t('Places redone: {0}. One Undo takes them all back.', count));
  }
</script>

{#if (found.marks > left.marks || found.names > left.names) && !editor.inReadingView}
  <aside class="row outdated" aria-label={t('Redo what was accepted unread')}>
    <span class="grow" role="status">
      {#if found.marks > 0}
        {t('Marks accepted unread that the house style now forbids: {0}.', found.marks)}
      {/if}
      {#if found.names > 0}
        {t('Names accepted unread that you have rejected elsewhere: {0}.', found.names)}
      {/if}
    </span>
    <button onclick={singleClick(redo)}>{t('Redo them')}</button>
    <button class="quiet" onclick={singleClick(leave)}>{t('Leave them')}</button>
  </aside>
{/if}

<style>
  aside {
    flex: none;
    padding: 6px 18px;
    border-top: 1px solid var(--rule);
    background: var(--card);
  }
  aside > button {
    padding-block: 3px;
  }
</style>
