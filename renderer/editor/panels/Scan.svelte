<script lang="ts">
  import { onDestroy } from 'svelte';
  import { firstWhere } from '../../../core/text/address';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import { openScans, type Scans } from './scans';

  const { editor }: { editor: EditorState } = $props();
  let scans = $state.raw<Scans>();
  let pages = $state.raw<Result<'outline'>['pages']>([]);
  let drawing: Promise<unknown> = Promise.resolve();

  const nth = $derived(
    Math.max(firstWhere(pages.length, (at) => pages[at]!.address >= editor.cursor) - 1, 0) +
      editor.settings.scanOffset,
  );

  const load = (): unknown =>
    app.attempt(
      async () => (
        scans?.close(),
        ([scans, { pages }] = await Promise.all([openScans(editor.id), engine.outline(editor.id)]))
      ),
    );
  const link = (what: 'folder' | 'pdf' | null): unknown =>
    app.attempt(() => engine.linkScans(editor.id, what).then(load));
  load();
  onDestroy(() => scans?.close());

  function draw(canvas: HTMLCanvasElement): void {
    const [from, page] = [scans!, nth];
    drawing = drawing.then(async () => {
      if (page === nth)
        await app.attempt(() =>
          from.draw(page, canvas).then(() => (canvas.dataset.page = String(page + 1))),
        );
    });
  }
</script>

{#if !app.started?.desktop}
  <p class="faint">{t('This needs the desktop app.')}</p>
{:else if scans?.count}
  <div class="row">
    <label class="check">
      {t('Offset')}<input
        type="number"
        step="1"
        bind:value={
          () => editor.settings.scanOffset,
          (offset) => editor.configure({ scanOffset: Math.round(offset ?? 0) })
        }
      />
    </label>
    <span class="faint grow">{nth + 1} / {scans.count}</span>
    <button class="quiet" onclick={() => link(null)}>{t('Unlink')}</button>
  </div>
  {#if nth >= 0 && nth < scans.count}<canvas {@attach draw}></canvas>{:else}<p class="faint">
      {t('There is no scan of this page.')}
    </p>{/if}
{:else}
  <p class="faint">{t('The scan follows the cursor, from one page anchor to the next.')}</p>
  <div class="row">
    <button onclick={() => link('folder')}>{t('Link a folder of images…')}</button>
    <button onclick={() => link('pdf')}>{t('Link a PDF…')}</button>
  </div>
{/if}

<style>
  canvas {
    width: 100%;
    border: 1px solid var(--rule);
  }
  input {
    width: 5em;
  }
</style>
