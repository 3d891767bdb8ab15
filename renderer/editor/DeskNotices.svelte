<!-- A book's notices. They take their room from the last lines, so that no line is broken anew. -->
<script lang="ts">
  import { app } from '../shell/app.svelte';
  import Notices from '../shell/Notices.svelte';

  /** If the cursor was in the room that they have taken, the page moves on to show it. */
  function uncoverCursor(room: HTMLElement): () => void {
    const observer = new ResizeObserver(() => {
      const caret = document.querySelector('.caret');
      if (!caret || !room.offsetWidth || !room.offsetHeight) return;
      if (getComputedStyle(room).position === 'absolute') return;
      const [box, taken] = [caret.getBoundingClientRect(), room.getBoundingClientRect()];
      const isBehind = app.preferences.vertical
        ? box.left < taken.right && box.right > taken.left
        : box.bottom > taken.top && box.top < taken.bottom;
      if (isBehind) caret.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    });
    observer.observe(room);
    return () => observer.disconnect();
  }
</script>

<div class={{ beside: app.preferences.vertical }} {@attach uncoverCursor}><Notices /></div>

<style>
  div {
    flex: none;
  }
  /* In vertical text a short report lies in the head margin. A problem may be long, and has a column. */
  .beside:not(:has(:global(.problem))) {
    --most-height: 68px;
    position: absolute;
    inset: 0 0 auto;
  }
  .beside:has(:global(.problem)) {
    --most-height: 100%;
    display: flex;
    flex-direction: column;
    justify-content: end;
    width: min(16em, 34%);
    border-right: 1px solid var(--rule);
  }
</style>
