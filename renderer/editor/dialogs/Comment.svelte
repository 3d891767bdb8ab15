<script lang="ts" module>
  /** What was typed and not saved. It is there again if the same place is commented on. */
  let unsaved: { place: string; text: string; reply: string } | undefined;
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import type { Reply } from '../../../core/spans/span';
  import { app } from '../../shell/app.svelte';
  import { authors, bylinesAmong } from '../../shell/authors.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import { remarkAt, remarking } from '../deciding';
  import Replies from '../panels/Replies.svelte';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const old = untrack(() => remarkAt(editor, 'comment'));
  const place = untrack(() => JSON.stringify([editor.id, editor.selection, old?.text]));
  /** Another's words are answered, and not rewritten. */
  const isAnothers = Boolean(old?.author) && old?.author !== authors.own?.id;
  const byline = $derived(bylinesAmong(old ? [old, ...(old.replies ?? [])] : []));
  const draft = unsaved?.place === place ? unsaved : undefined;
  let text = $state(draft?.text ?? old?.text ?? '');
  let reply = $state(draft?.reply ?? '');
  let query = $state(old?.query ?? false);
  let resolved = $state(old?.resolved ?? false);

  const keep = (): unknown => (unsaved = { place, text, reply });

  const newReply = (): Reply => ({
    id: crypto.getRandomValues(new Uint32Array(4)).join('-'),
    madeAt: new Date().toISOString(),
    text: reply.trim(),
  });

  function onsubmit(): void {
    app.dialog = null;
    const answer = old && { resolved, replies: reply.trim() ? [newReply()] : [] };
    const isEmpty = !(text.trim() || query || reply.trim() || old?.replies);
    const remark = isEmpty ? null : ({ kind: 'comment', text, query, ...answer } as const);
    void editor.act(async () => {
      // The words are kept until they are saved, which a 卷 at 定稿 may prevent.
      if ((remark ?? old) && !(await editor.send(remarking(editor, remark, old)))) return;
      [editor.anchor, unsaved] = [null, undefined];
    });
  }
</script>

<Dialog title={t('Comment')} action={t('Save')} {onsubmit}>
  {#if isAnothers}
    <p class="han words">
      {text || t('Query')} <span class="signature">{byline(old?.author)}</span>
    </p>
  {:else}
    <textarea
      class="han"
      rows={old ? 3 : 4}
      aria-label={t('Comment')}
      bind:value={() => text, (typed) => ((text = typed), keep())}></textarea>
  {/if}
  {#if old}
    {#if old.replies}<div><Replies replies={old.replies} {byline} /></div>{/if}
    <textarea
      class="han"
      rows="2"
      aria-label={t('Reply')}
      placeholder={t('Reply')}
      bind:value={() => reply, (typed) => ((reply = typed), keep())}></textarea>
  {/if}
  <div class="row">
    <label class="check"><input type="checkbox" bind:checked={query} />{t('Flag a query')}</label>
    {#if old}
      <label class="check"><input type="checkbox" bind:checked={resolved} />{t('Resolved')}</label>
    {/if}
  </div>
</Dialog>

<style>
  .words {
    font-size: 16px;
    white-space: pre-line;
  }
  .row {
    gap: 20px;
  }
</style>
