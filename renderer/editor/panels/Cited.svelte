<script lang="ts">
  import type { Citation } from '../../../engine/api';

  const { before, marks, after, page }: Omit<Citation, 'address'> = $props();
  const ends = (text: string, from: number, to?: number): string =>
    Array.from(text).slice(from, to).join('');
</script>

<span class="cited">
  <span class="han grow">{ends(before, -8)}<mark>{marks || '‸'}</mark>{ends(after, 0, 7)}</span>
  <span class="faint">{page}</span>
</span>

<style>
  .cited {
    display: flex;
    align-items: baseline;
  }
  .han {
    font-size: 15px;
  }
</style>
