<script lang="ts">
  import type { Flag } from '../../../core/editions/variant';
  import type { VariantKind } from '../../../core/spans/annotated';
  import { app } from '../../shell/app.svelte';
  import { bylinesAmong } from '../../shell/authors.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { shownAs } from '../../shell/keys';
  import { singleClick } from '../../shell/single-click';
  import { t, type Message } from '../../shell/words';
  import { hasNews, pairOf } from '../collating.svelte';
  import { focusText } from '../commands';
  import { setRemark } from '../deciding';
  import type { EditorState } from '../state.svelte';
  import Witnesses from './Witnesses.svelte';

  const WARNINGS = {
    doubtful: 'The recogniser was in doubt here. Look at the witness’s scan before you decide.',
    recognised: 'This witness was read by machine. Look at its scan before you decide.',
  } as const satisfies Partial<Record<Flag, Message>>;
  const LABELS: Record<VariantKind | Exclude<Flag, keyof typeof WARNINGS>, Message> = {
    change: 'Changed',
    addition: 'Added',
    omission: 'Omitted',
    transposition: 'Transposed',
    form: 'Another form',
    taboo: 'Perhaps 避諱',
    'look-alike': 'Look-alike',
    related: 'One character in some senses',
    guessed: 'In no table',
    moved: 'Stands elsewhere',
  };
  const SETTLE_MS = 60;

  const { editor }: { editor: EditorState } = $props();
  const { collating } = $derived(editor);
  const { variant } = $derived(collating);
  const lang = $derived(editor.view.opened.language);
  let summary = $state.raw<Result<'collation'>>();

  /** Reads again once the keys have paused. */
  function soon(read: () => unknown): () => void {
    const timer = setTimeout(read, SETTLE_MS);
    return () => clearTimeout(timer);
  }
  $effect(
    () => (
      editor.edits,
      soon(() => app.attempt(async () => (summary = await engine.collation(editor.id))))
    ),
  );
  $effect(() => (editor.edits, editor.cursor, soon(() => editor.act(() => collating.follow()))));

  const short = (text: string): string => {
    const all = Array.from(text);
    return all.length > 40 ? `${all.slice(0, 24).join('')}……${all.slice(-12).join('')}` : text;
  };
  /** After a click, the keys go on working in the text. */
  const press = (act: () => unknown) => (): void => (focusText(), void act());
  const decide = (act: () => unknown) => singleClick(press(act));
</script>

{#snippet words(text: string)}
  {#if text}{short(text)}{:else}<span class="faint">{t('(nothing)')}</span>{/if}
{/snippet}

{#if summary?.witnesses.length}
  <div class="row">
    <button onclick={press(() => collating.go(-1))}>
      {t('Previous')}<kbd>{shownAs('Shift+d')}</kbd>
    </button>
    <span class="grow faint count" role="status">
      {t('{0} of {1} left', summary.undecided, summary.places)}
    </span>
    <button onclick={press(() => collating.go(1))}>{t('Next')}<kbd>D</kbd></button>
  </div>

  {#if variant}
    {const { readings, verdict, unheard } = $derived(variant)}
    {const news = $derived(hasNews(variant))}
    <table aria-label={t('Readings')}>
      <tbody>
        <tr>
          <th scope="row">{t('Base')}</th>
          <td class="han reading" {lang}>{@render words(variant.base)}</td>
          <td class="faint number">{variant.page}</td>
        </tr>
        {#each variant.witnesses as { siglum, reading, page } (siglum)}
          <tr>
            <th scope="row" class="han">{siglum}</th>
            {#if reading === null}<td class="faint">{t('Lacks this passage')}</td>
            {:else}
              <td class={['han reading', { problem: variant.sigla.includes(siglum) }]} {lang}>
                {@render words(reading)}
              </td>
            {/if}
            <td class="faint number">{page}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="faint">
      {[...new Set([...readings.map(({ kind }) => kind), ...variant.flags])]
        .flatMap((label) =>
          label === 'doubtful' || label === 'recognised' ? [] : t(LABELS[label]),
        )
        .join(' · ')}
    </p>
    {#if variant.flags.includes('doubtful')}<p class="problem">{t(WARNINGS.doubtful)}</p>
    {:else if variant.flags.includes('recognised')}<p>{t(WARNINGS.recognised)}</p>{/if}

    {#if verdict}
      <div class="row">
        <b class="grow">
          {t(
            verdict.kind === 'emendation'
              ? verdict.silent
                ? 'Corrected silently'
                : 'Adopted'
              : verdict.state === 'rejected'
                ? 'Dismissed'
                : 'Recorded',
          )}
        </b>
        {#if verdict.state !== 'rejected'}
          <button onclick={() => (app.dialog = 'emend')}>{t('Reword…')}<kbd>E</kbd></button>
        {/if}
        <button onclick={decide(() => setRemark(editor, null, verdict))}>{t('Reopen')}</button>
      </div>
      {const author = $derived(bylinesAmong([verdict])(verdict.author))}
      {#if verdict.collation || author}<p class="han" {lang}>
          {verdict.collation}
          {#if author}<span class="signature">{author}</span>{/if}
        </p>{/if}
    {/if}
    {#if verdict && unheard.length > 0}
      <p class="problem">
        {t('A new reading, in {0}', unheard.flatMap(({ sigla }) => sigla).join('、'))}
      </p>
    {/if}
    {#if !verdict || unheard.length > 0}
      <div class="verdict">
        <button onclick={decide(() => collating.keep())}>
          {t(news ? 'Keep my decision, and record' : 'Keep the base, and record')}<kbd>K</kbd>
        </button>
        <textarea
          class="han"
          {lang}
          rows="2"
          aria-label={t('The note if the base is kept')}
          bind:value={() => collating.noteFor(null), (note) => collating.reword(null, note)}
        ></textarea>
      </div>
      <div class="verdict">
        <button onclick={decide(() => collating.adopt())}>
          {t('Adopt the reading')}<kbd>A</kbd>
        </button>
        {#if readings.length > 1}
          <div class="row" role="radiogroup" aria-label={t('Choose another reading')}>
            {#each readings as { sigla }, nth (nth)}
              <label class="check han">
                <input
                  type="radio"
                  value={nth}
                  bind:group={collating.choice}
                  onclick={focusText}
                />{sigla.join('、')}
              </label>
            {/each}
            <kbd>{shownAs('Shift+a')}</kbd>
          </div>
        {/if}
        <textarea
          class="han"
          {lang}
          rows="2"
          aria-label={t('The note if it is adopted')}
          bind:value={
            () => collating.noteFor(collating.choice),
            (note) => collating.reword(collating.choice, note)
          }></textarea>
      </div>
      <div class="row">
        <button class="grow" onclick={decide(() => collating.adopt({ silent: true }))}>
          {t('Correct silently (徑改)')}<kbd>L</kbd>
        </button>
        <button class="grow" onclick={decide(() => collating.dismiss())}>
          {t(news ? 'Dismiss the new reading' : 'Dismiss the variant')}<kbd>I</kbd>
        </button>
        {#if !variant.form && pairOf(variant, collating.choice)}
          <button class="grow" onclick={decide(() => collating.unite())}>
            {t('One character')}<kbd>O</kbd>
          </button>
        {/if}
      </div>
    {/if}
  {:else}
    <p class="faint">{t('There is no variant here. D goes to the next one.')}</p>
  {/if}
{/if}

{#if summary}<Witnesses {editor} {summary} />{/if}

<style>
  .count {
    text-align: center;
  }
  th,
  td {
    padding: 2px 4px;
  }
  th {
    width: 4.5em;
    overflow-wrap: anywhere;
  }
  .reading {
    font-size: 20px;
  }
  .number {
    white-space: nowrap;
  }
  .row > button.grow {
    flex: 1 0 auto;
  }
  button {
    padding-inline: 8px;
  }
  .verdict {
    display: flex;
    flex-direction: column;
    gap: 4px;
  }
</style>
