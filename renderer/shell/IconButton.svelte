<script lang="ts">
  import type { Component } from 'svelte';

  interface Props {
    icon: Component<{ size?: number }>;
    label: string;
    pressed?: boolean;
    onclick: () => unknown;
  }

  const { icon: Icon, label, pressed, onclick }: Props = $props();
</script>

<button
  type="button"
  class="quiet"
  title={label}
  aria-label={label}
  aria-pressed={pressed}
  {onclick}
>
  <Icon size={17} />
</button>
