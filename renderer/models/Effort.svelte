<script lang="ts">
  import type { Result } from '../shell/engine';
  import { t } from '../shell/words';

  const [WIDTH, HEIGHT, LEFT, BOTTOM] = [860, 170, 40, 24];

  const { days }: { days: Result<'effort'> } = $props();
  const rates = $derived(
    days.map(({ characters, corrections }) => (1000 * corrections) / characters),
  );
  const top = $derived(20 * Math.ceil(Math.max(...rates, 1) / 20));
  const x = (at: number): number => LEFT + ((at + 0.5) * (WIDTH - LEFT)) / days.length;
  const y = (rate: number): number => 8 + (HEIGHT - BOTTOM - 8) * (1 - rate / top);
</script>

<svg
  viewBox="0 0 {WIDTH} {HEIGHT}"
  role="img"
  aria-label={t('Corrections per thousand characters')}
>
  {#each [0, top / 2, top] as tick (tick)}
    <line x1={LEFT} x2={WIDTH} y1={y(tick)} y2={y(tick)} />
    <text x={LEFT - 8} y={y(tick) + 4} text-anchor="end">{tick}</text>
  {/each}
  <polyline points={rates.map((rate, at) => `${x(at)},${y(rate)}`).join(' ')} />
  {#each days as { day }, at (day)}
    <circle cx={x(at)} cy={y(rates[at]!)} r="3.5">
      <title>{day}: {rates[at]!.toFixed(0)}</title>
    </circle>
    {#if at % Math.ceil(days.length / 8) === 0}<text x={x(at)} y={HEIGHT - 4} text-anchor="middle">
        {day}
      </text>{/if}
  {/each}
</svg>

<style>
  line {
    stroke: var(--rule);
  }
  text {
    fill: var(--faint);
    font-size: 12px;
  }
  polyline {
    fill: none;
    stroke: var(--vermilion);
    stroke-width: 2;
  }
  circle {
    fill: var(--vermilion);
  }
</style>
