<!-- The guide, in a dialog, so that the book behind it keeps its place. -->
<script lang="ts" module>
  import { contentsOf, FIRST_PAGE, imageOf, pageOf } from './guide';

  /** Help opens again at the page that was last read. */
  let file = $state(FIRST_PAGE);
</script>

<script lang="ts">
  import { onMount, tick } from 'svelte';
  import Dialog from '../shell/Dialog.svelte';
  import Markdown from '../shell/Markdown.svelte';
  import { locale, t } from '../shell/words';
  import { anchorOf } from './markdown';

  const language = $derived(locale());
  let article: HTMLElement;

  async function follow(url: string): Promise<void> {
    const [page, anchor] = url.split('#');
    file = page || file;
    await tick();
    article.focus();
    article.scrollTop = 0;
    [...article.querySelectorAll('h4')]
      .find(({ textContent }) => anchorOf(textContent) === anchor)
      ?.scrollIntoView();
  }

  onMount(() => void follow(file));
</script>

<Dialog title={t('Help')} wide>
  <div class="guide">
    <nav aria-label={t('Contents')}>
      {#each contentsOf(language) as page (page.file)}
        <button
          type="button"
          class="quiet"
          aria-current={page.file === file}
          onclick={() => follow(page.file)}
        >
          {page.title}
        </button>
      {/each}
    </nav>
    <!-- It has the focus so that the keys scroll it. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <article class={{ han: language !== 'en' }} tabindex="0" bind:this={article}>
      <Markdown
        nodes={pageOf(language, file).children}
        lang={language}
        links={{ follow, imageOf: (url) => imageOf(language, url) }}
      />
    </article>
  </div>
</Dialog>

<style>
  .guide {
    display: flex;
    gap: 20px;
    height: calc(86vh - 90px);
  }
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    padding-right: 16px;
    overflow: auto;
    border-right: 1px solid var(--rule);
  }
  nav button {
    justify-content: start;
    padding: 6px 12px;
  }
  article {
    flex: 1;
    padding: 0 24px 24px 12px;
    overflow: auto;
    outline: none;
    font-size: 15px;
    line-height: 1.75;
  }
  article > :global(div.stack) {
    gap: 12px;
    max-width: 46em;
  }
  article :global {
    h3 {
      font-size: 24px;
    }
    h4 {
      margin: 14px 0 0;
      color: var(--vermilion);
      font-family: var(--serif), serif;
      font-size: 18px;
      font-weight: 600;
    }
    a {
      color: var(--pencil);
    }
    code {
      padding: 1px 4px;
      border-radius: 4px;
      background: var(--wash);
    }
    th,
    td {
      padding-block: 3px;
    }
    /* Its room is kept while it loads, so that a link to a heading below it lands there. */
    img {
      width: 100%;
      aspect-ratio: 1024 / 640;
      border: 1px solid var(--rule);
      border-radius: 6px;
    }
  }
</style>
