<!-- The scan beside the text. A typed text has no boxes, and finds its page by its anchors. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { firstWhere, type Address } from '../../../core/text/address';
  import { scanOf } from '../../scans/sending';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { pick } from '../../shell/files';
  import IconButton from '../../shell/IconButton.svelte';
  import Said from '../../shell/Said.svelte';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';
  import type { PageImage } from './images.svelte';
  import PageNotes from './PageNotes.svelte';
  import Sheet from './Sheet.svelte';

  const [ZOOM_STEP, LEAST_ZOOM, MOST_ZOOM] = [1.25, 0.5, 5];

  const { editor }: { editor: EditorState } = $props();
  const { proofreading } = $derived(editor);
  const { images, place, zoom, shaded } = $derived(proofreading);
  const isScanned = $derived(proofreading.doubts !== null);
  let anchors = $state.raw<Result<'outline'>['pages']>();
  let shown = $state.raw<{ number: number; image: PageImage; page: Result<'scannedPage'> }>();
  /** A page that fails does not tell it. */
  let count = $state<number>();

  const atCursor = $derived.by(() => {
    if (isScanned || !anchors) return place?.page;
    const passed = firstWhere(anchors.length, (at) => anchors![at]!.address >= editor.cursor);
    return Math.max(passed, 1) + editor.settings.scanOffset;
  });
  /** The scholar may turn to another page, until the cursor next moves. */
  let turnedTo = $derived<number | undefined>(void (isScanned ? place : editor.cursor));
  const number = $derived(turnedTo ?? atCursor);

  $effect(() => {
    if (!isScanned)
      void app.attempt(async () => (anchors = (await engine.outline(editor.id)).pages));
  });

  $effect(() => {
    if (number === undefined) return;
    let isWanted = true;
    const asked = [
      images.of(number),
      isScanned ? engine.scannedPage(editor.id, number) : null,
    ] as const;
    const wanted = (void editor.edits, number);
    void app.attempt(async () => {
      const [image, page] = await Promise.all(asked);
      if (!isWanted) return;
      shown = { number: wanted, image, page };
      if (image.kind === 'page') count = image.count;
      if (image.kind === 'page' && wanted < image.count) void images.of(wanted + 1);
    });
    return () => (isWanted = false);
  });

  const link = (key: string | null): unknown =>
    app.attempt(() => engine.linkScan(editor.id, key).then(() => images.forget()));

  const choose = (what: 'files' | 'folder'): void =>
    pick(what, async (files) => {
      app.dismissProblems();
      const scan = await scanOf(files, { onlyToShow: true });
      if (scan) link(scan.key);
    });

  function onpress(at: Address | undefined): void {
    const anchor = !isScanned && anchors?.[shown!.number - 1 - editor.settings.scanOffset];
    if (at !== undefined) void editor.act(() => proofreading.meet(at));
    else if (anchor && shown!.number !== atCursor) void editor.goTo(anchor.inside);
    focusText();
  }

  const magnify = (by: number): number =>
    (proofreading.zoom = Math.min(Math.max(zoom * by, LEAST_ZOOM), MOST_ZOOM));
</script>

{#if shown}
  {const { image, page, number: own } = $derived(shown)}
  {#if image.kind === 'unlinked' || image.kind === 'moved'}
    {#if image.kind === 'moved'}
      <p>{t('“{0}” is no longer where it was. Where is the scan now?', image.name)}</p>
      <p class="faint">{t('Your text and your work do not depend on it.')}</p>
    {:else if isScanned}
      <p class="faint">{t('This book was read from a scan. Link it, to see each character.')}</p>
    {:else}
      <p class="faint">{t('The scan follows the cursor, from one page anchor to the next.')}</p>
    {/if}
    <div class="row">
      <button onclick={() => choose('files')}>{t('Link a PDF or images…')}</button>
      <button onclick={() => choose('folder')}>{t('Link a folder of images…')}</button>
    </div>
  {:else}
    <div class="row turning">
      <!-- A Chinese book goes on to the left. -->
      <IconButton
        icon={ChevronLeft}
        label={t('Next page')}
        onclick={() => (turnedTo = Math.min(own + 1, count ?? Infinity))}
      />
      <span class="faint number">{own}{count ? ` / ${count}` : ''}</span>
      <IconButton
        icon={ChevronRight}
        label={t('Previous page')}
        onclick={() => (turnedTo = Math.max(own - 1, 1))}
      />
      {#if !isScanned}
        <label class="check faint">
          {t('Offset')}<input
            type="number"
            step="1"
            bind:value={
              () => editor.settings.scanOffset,
              (offset) => editor.configure({ scanOffset: Math.round(offset ?? 0) })
            }
          />
        </label>
      {/if}
      <span class="grow"></span>
      <IconButton icon={ZoomOut} label={t('Zoom out')} onclick={() => magnify(1 / ZOOM_STEP)} />
      <IconButton icon={ZoomIn} label={t('Zoom in')} onclick={() => magnify(ZOOM_STEP)} />
      <button class="quiet" onclick={() => link(null)}>{t('Unlink')}</button>
    </div>
    {#if image.kind === 'failed'}
      <!-- The notes below say why a page could not be read. -->
      <div class="problem grow">
        {#if !page?.failure}<Said phrase={image.cause} />{/if}
      </div>
    {:else if image.url}
      <Sheet
        url={image.url}
        number={own}
        place={place?.page === own ? place : undefined}
        {...{ page, shaded, zoom, onpress }}
      />
    {:else}
      <p class="faint grow">{t('There is no scan of this page.')}</p>
    {/if}
  {/if}
  {#if isScanned}<PageNotes {editor} {page} onturn={(to) => (turnedTo = to)} />{/if}
{/if}

<style>
  .turning {
    gap: 2px;
    margin-block: -8px;
  }
  .check {
    margin-left: 10px;
  }
  input {
    width: 4.5em;
  }
  .turning input {
    padding-block: 1px;
  }
</style>
