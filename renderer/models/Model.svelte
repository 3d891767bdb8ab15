<script lang="ts">
  import { fromMarkdown } from 'mdast-util-from-markdown';
  import { modelName } from '../../core/model/manifest';
  import { app } from '../shell/app.svelte';
  import Markdown from '../shell/Markdown.svelte';
  import Details from '../shell/Details.svelte';
  import { engine, type Result } from '../shell/engine';
  import { save } from '../shell/files';
  import Said from '../shell/Said.svelte';
  import { locale, t, when } from '../shell/words';
  import Scores from './Scores.svelte';
  import Sources from './Sources.svelte';
  import { titleOf, titleOfCited } from './titles';

  /** Some Markdown takes the square of its length to parse. */
  const LONGEST_CARD = 10_000;

  interface Props {
    model: Result<'models'>[number];
    /** It has just been imported. */
    arrived: boolean;
    onremove: () => unknown;
  }

  const { model, arrived, onremove }: Props = $props();
  const { id, shipped, manifest, card, added, carried, problem } = $derived(model);
  const language = $derived(card[locale()] ? locale() : 'en');
  /** Without its title, which the screen gives. An adaptation's card only repeats its manifest. */
  const nodes = $derived(
    fromMarkdown(
      manifest?.kind === 'adaptation' ? '' : (card[language] ?? '').slice(0, LONGEST_CARD),
    ).children.filter((node, at) => at > 0 || node.type !== 'heading'),
  );
  const hasSummary = $derived(
    nodes[0]?.type === 'paragraph' &&
      language === locale() &&
      !(manifest?.kind === 'punctuation' && manifest.fineTuned),
  );
</script>

<section
  class={['card stack model', { arrived }]}
  aria-label={titleOf(model)}
  {@attach (section) => void (arrived && section.scrollIntoView({ block: 'center' }))}
>
  <div class="row">
    <h2>{titleOf(model)}</h2>
    <span class="faint grow">{t(shipped ? 'Shipped' : 'Yours')}</span>
    {#if app.preferences.model === id}
      <b class="problem">{t('The default')}</b>
    {:else if manifest && manifest.kind !== 'classifier'}
      <button onclick={() => app.prefer({ model: id })}>{t('Make it the default')}</button>
    {/if}
    {#if !shipped}
      {#if manifest}
        <button onclick={() => app.attempt(async () => save(await engine.exportModel(id)))}>
          {t('Export')}
        </button>
      {/if}
      <button onclick={onremove}>{t('Remove')}</button>
    {/if}
  </div>
  {#if problem}<div class="problem"><Said phrase={problem} /></div>{/if}
  {#if manifest?.kind === 'adaptation'}
    {const { from, sources, gaps, date } = $derived(manifest.learned)}
    <p>{t('Learned on {0}, from {1} confirmed characters.', when(date), gaps)}</p>
    {#if sources}<Sources {sources} />{:else}<p class="han">{from.join('、')}</p>{/if}
    <p class="faint">
      {t('It holds the text that it learned from. Share it only where that text may go.')}
    </p>
    {#if carried}
      <p class="faint">
        {t('It was learned on an earlier base model. Learn again to get the most from this one.')}
      </p>
    {/if}
  {:else if manifest?.kind === 'punctuation' && manifest.fineTuned}
    {const { base, from, gaps, date } = $derived(manifest.fineTuned)}
    <p>
      {t(
        'Fine-tuned from “{0}” on {1}, with {2} confirmed characters.',
        titleOfCited(base),
        when(date),
        gaps,
      )}
    </p>
    <p class="han">{from.join('、')}</p>
  {/if}
  {#if hasSummary}<div class="faint">
      <Markdown nodes={nodes.slice(0, 1)} lang={language} />
    </div>{/if}
  {#if added && !(manifest?.kind === 'adaptation' && when(manifest.learned.date) === when(added))}
    <p class="faint">{t('Added on {0}.', when(added))}</p>
  {/if}
  {#if manifest}
    <Details>
      <p class="faint">{t('Exports cite it as {0}.', modelName(manifest))}</p>
      {#if manifest.kind === 'adaptation'}<Scores
          name={titleOf(model)}
          {...manifest.learned}
        />{/if}
      <Markdown nodes={nodes.slice(hasSummary ? 1 : 0)} lang={language} />
    </Details>
  {/if}
</section>

<style>
  .model {
    gap: 8px;
  }
  .arrived {
    border-color: var(--vermilion);
  }
</style>
