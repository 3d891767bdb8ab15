<script lang="ts">
  import { untrack } from 'svelte';
  import { nameOf } from '../../shell/authors.svelte';
  import { shownAs } from '../../shell/keys';
  import { singleClick } from '../../shell/single-click';
  import { locale, t, when } from '../../shell/words';
  import { focusText } from '../commands';
  import { READING_KEYS } from '../review/review.svelte';
  import type { EditorState } from '../state.svelte';
  import { KIND_TITLES } from './kinds';
  import type { Item } from './review.svelte';
  import Version from './Version.svelte';

  const WAIT_MS = 150;

  const { editor }: { editor: EditorState } = $props();
  const review = untrack(() => editor.merging);
  const { merge, summary, places, at } = $derived(review);
  const item = $derived(review.itemOf(places[at]?.id));

  /** In the keys' turn, so that no key acts on a list that is half renewed. */
  function soon(renew: () => Promise<void>): () => void {
    const timer = setTimeout(() => editor.act(renew), WAIT_MS);
    return () => clearTimeout(timer);
  }
  $effect(() => (void [editor.edits, review.all], soon(() => review.list())));
  $effect(() => (void at, soon(() => review.describe())));

  /** Each version with whose it is, and what a click does. The one that the book shows is first. */
  function sidesOf({ authors, stands }: Item): [side: 0 | 1, whose: string, action: string][] {
    const [ours, theirs] = [merge ? t('Before the merge') : nameOf(authors[0]), nameOf(authors[1])];
    if (merge && stands !== 0)
      return [
        [1, theirs, t(stands === null ? 'Changed since' : 'Keep')],
        [0, ours, t('Refuse the change')],
      ];
    return [
      [0, ours, t('Keep')],
      [1, theirs, t('Take')],
    ];
  }
</script>

<div class="row" role="group" aria-label={t('Passes of the review')}>
  <button class="quiet" aria-pressed={!merge} onclick={() => review.open('conflicts')}>
    {t('Conflicts')}
    {summary.conflicts.toLocaleString(locale())}
  </button>
  {#if summary.merges.length > 0}
    <button class="quiet" aria-pressed={Boolean(merge)} onclick={() => review.open('latest')}>
      {t('What was merged')}
    </button>
  {/if}
</div>

{#if merge}
  <select
    aria-label={t('What was merged')}
    value={merge}
    onchange={({ currentTarget }) => review.open({ merge: currentTarget.value }).then(focusText)}
  >
    {#each summary.merges as { uid, sender, madeAt } (uid)}
      <option value={uid}>{nameOf(sender)} · {when(madeAt)}</option>
    {/each}
  </select>
  <label class="check">
    <input type="checkbox" bind:checked={review.all} />{t('Include what was only accepted')}
  </label>
{/if}

{#if item}
  <div class="row faint">
    <span class="grow">{t(KIND_TITLES[item.kind])}</span>
    {item.page}
  </div>
  <div class="sides">
    {#each sidesOf(item) as [side, author, action], nth (nth)}
      <button onclick={singleClick(() => review.choose(nth === 0 ? 'shown' : 'other'))}>
        <span class="row faint">
          <span class="grow">{author}</span>
          {action}
          {#if review.here >= 0}<kbd>{shownAs(READING_KEYS[nth]!)}</kbd>{/if}
        </span>
        <Version {item} {side} />
      </button>
    {/each}
  </div>
  <div class="row">
    <button onclick={() => review.step(-1)}>{t('Previous')}<kbd>P</kbd></button>
    <span class="grow faint count">{at + 1} / {places.length}</span>
    <button onclick={() => review.step(1)}>{t('Next')}<kbd>N</kbd></button>
  </div>
  <ul class="places">
    {#each review.near.flatMap(({ id }) => review.itemOf(id) ?? []) as one (one.id)}
      {const { spans, others } = $derived(one.versions[1])}
      {const isRemoval = $derived(!one.hasMarks && spans.length + others.length === 0)}
      <li>
        <button aria-current={one === item} onclick={() => review.goTo(one.id)}>
          <span class="row">
            <span class={['grow', { removed: isRemoval }]}>
              <Version item={one} side={isRemoval ? 0 : 1} />
            </span>
            <span class="faint">{merge && one.stands === 0 ? t('Refused') : one.page}</span>
          </span>
        </button>
      </li>
    {/each}
  </ul>
{:else if places.length === 0}
  <p class="faint">
    {t(merge ? 'This merge only accepted what was there.' : 'No conflicts are left.')}
  </p>
{/if}

<style>
  .sides {
    --size-of-version: 20px;
    display: grid;
    gap: 8px;
  }
  .sides button {
    display: block;
    text-align: start;
  }
  .count {
    text-align: center;
  }
  ul {
    --size-of-version: 15px;
  }
  .removed {
    text-decoration: line-through;
  }
</style>
