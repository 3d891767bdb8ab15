<!-- A character as the scan has it, with a little of what surrounds it. -->
<script lang="ts">
  import { heightOf, widthOf } from '../../../core/scans/picture';
  import { t } from '../../shell/words';
  import type { Images } from './images.svelte';
  import type { PlaceOnScan } from './proofreading.svelte';

  /** The side of the crop, in characters. */
  const REACH = 1.35;

  const { images, place }: { images: Images; place: PlaceOnScan } = $props();
  const { page, width, height, box } = $derived(place);
  const view = $derived.by(() => {
    if (!box) return undefined;
    const side = REACH * Math.max(widthOf(box), heightOf(box));
    return [(box[0] + box[2] - side) / 2, (box[1] + box[3] - side) / 2, side, side].join(' ');
  });
</script>

<svg class="crop" viewBox={view} role="img" aria-label={t('The character on page {0}', page)}>
  {#await images.of(page) then image}
    {#if box && image.kind === 'page' && image.url}
      <image href={image.url} {width} {height} preserveAspectRatio="none" />
      <path d="M0 0H{width}V{height}H0Z M{box[0]} {box[1]}H{box[2]}V{box[3]}H{box[0]}Z" />
    {/if}
  {/await}
</svg>

<style>
  svg {
    flex: none;
    width: var(--side, 64px);
    height: var(--side, 64px);
    border: 1px solid var(--rule);
    border-radius: 3px;
    background: var(--wash);
  }
  /* Its neighbours are paler, so that it is plain which character is meant. */
  path {
    fill: rgb(255 255 255 / 0.55);
    fill-rule: evenodd;
  }
</style>
