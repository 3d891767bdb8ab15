import { phrase } from '../../core/messages/phrase';
import { app, screenOfBook } from '../shell/app.svelte';
import { engine } from '../shell/engine';
import { save } from '../shell/files';
import type { EditorState } from './state.svelte';

type Asked = Parameters<typeof engine.exportText>;

export interface ExportChoices {
  readonly target: Asked[1];
  readonly style: Asked[2];
  readonly layout: Asked[3];
  /** Whether the model's marks are in it. */
  readonly suggestions: boolean;
  /** Without it, the whole book. */
  readonly volumes?: Asked[5];
}

/** The manuscript that a press asks for. Its direction, quotes and names are as the window shows them. */
export const forPress = ({ settings: { quotes, names } }: EditorState): ExportChoices => ({
  target: 'docx',
  style: { marks: 'all', quotes, throughout: true },
  layout: { vertical: app.preferences.vertical, collation: 'endnotes', emendations: 'made', names },
  suggestions: true,
});

export function exportText(
  editor: EditorState,
  { target, style, layout, suggestions, volumes }: ExportChoices,
): Promise<unknown> {
  return editor.start(async () => {
    const made = await engine.exportText(editor.id, target, style, layout, suggestions, volumes);
    save(made);
    if (made.setAside)
      app.say(phrase('{0}: {1}', made.name, made.setAside), undefined, screenOfBook(editor.id));
  }, 'Suggesting marks');
}
