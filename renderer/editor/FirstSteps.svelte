<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { t, type Message } from '../shell/words';

  const LESSONS: readonly (readonly [title: Message, how: Message])[] = [
    ['Next doubt', 'Blue marks are suggested, and amber is a doubt. N goes to the next.'],
    ['Accept', 'Space accepts and goes on, and Enter takes the whole sentence.'],
    ['Fix', 'Type the right mark, or X to delete one. A right click offers the rest.'],
    ['Export', 'Your work saves itself. Hand in checks the book, and writes it for Word.'],
  ];
</script>

<!-- A click here leaves the keyboard with the text. -->
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<aside aria-label={t('First steps')} onmousedown={(event) => event.preventDefault()}>
  <ol>
    {#each LESSONS as [title, how] (title)}<li><b>{t(title)}</b> {t(how)}</li>{/each}
  </ol>
  <button onclick={() => app.prefer({ firstSteps: false })}>{t('Got it')}</button>
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    gap: 20px;
    align-items: center;
    padding: 8px 16px;
    border-bottom: 1px solid var(--rule);
    background: var(--card);
    font-size: 13px;
    line-height: 1.4;
  }
  ol {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(4, 1fr);
    gap: 4px 32px;
    margin: 0;
    padding-left: 18px;
  }
  li::marker,
  b {
    color: var(--vermilion);
    font-weight: 600;
  }
  b {
    margin-right: 4px;
  }
  @media (max-width: 860px) {
    ol {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
