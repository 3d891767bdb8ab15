<script lang="ts">
  import { DEVICE_NAMES } from '../../core/messages/devices';
  import { LONGEST_NAME } from '../../core/spans/authorship';
  import type { Preferences } from '../../rpc/schemas';
  import { app } from '../shell/app.svelte';
  import { authors } from '../shell/authors.svelte';
  import Choice from '../shell/Choice.svelte';
  import Details from '../shell/Details.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import { LANGUAGES, themes } from '../shell/options';
  import { percent, said, t } from '../shell/words';

  const now = $derived(app.preferences);
  const set =
    <Key extends keyof Preferences>(key: Key) =>
    (value: Preferences[Key]) =>
      void app.prefer({ [key]: value });
  const devices = ['cpu', 'webgpu', 'cuda', 'dml', 'coreml'] as const;
</script>

<Dialog title={t('Settings')}>
  <label class="field">
    {t('Your name')}<input
      class="han"
      maxlength={LONGEST_NAME}
      placeholder={t('Shown to colleagues')}
      value={authors.own?.name}
      onchange={({ currentTarget }) =>
        authors
          .rename(currentTarget.value)
          .then(() => (currentTarget.value = authors.own?.name ?? ''))}
    />
  </label>
  <Choice
    label={t('Language')}
    options={[['system', t('As the system')] as const, ...LANGUAGES]}
    bind:value={() => now.locale, set('locale')}
  />
  <Choice label={t('Theme')} options={themes()} bind:value={() => now.theme, set('theme')} />
  <Choice
    label={t('Layout')}
    options={[
      [false, t('Horizontal')],
      [true, t('Vertical')],
    ] as const}
    bind:value={() => now.vertical, set('vertical')}
  />
  <label class="field">
    {t('Font')}<input
      placeholder="Noto Serif"
      value={now.font}
      onchange={({ currentTarget }) => set('font')(currentTarget.value.trim())}
    />
  </label>
  <label class="field">
    <span>{t('Size')} <span class="faint">{now.size}</span></span><input
      type="range"
      min="12"
      max="48"
      bind:value={() => now.size, set('size')}
    />
  </label>
  <label class="field">
    <span>{t('Leading')} <span class="faint">{now.leading}</span></span><input
      type="range"
      min="1.4"
      max="3"
      step="0.1"
      bind:value={() => now.leading, set('leading')}
    />
  </label>
  <label class="field">
    <span>{t('Gaps to read')} <span class="faint">{percent(now.reading)}</span></span><input
      type="range"
      min="0.01"
      max="0.4"
      step="0.01"
      bind:value={() => now.reading, set('reading')}
    />
  </label>
  <label class="field">
    <span>{t('Doubtful below')} <span class="faint">{percent(now.threshold)}</span></span><input
      type="range"
      min="0.3"
      max="0.99"
      step="0.01"
      bind:value={() => now.threshold, set('threshold')}
    />
  </label>
  <div class="field">
    {t('Backups')}
    <button type="button" onclick={() => (app.dialog = 'backups')}>
      {t('Back up or restore…')}
    </button>
  </div>
  <Details>
    <Choice
      label={t('Device')}
      options={[
        ['auto', t('The fastest')] as const,
        ...devices.map((device) => [device, said(DEVICE_NAMES[device])] as const),
      ]}
      bind:value={() => now.device, set('device')}
    />
  </Details>
</Dialog>
