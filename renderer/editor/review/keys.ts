// What the keys of a review do.
import { app } from '../../shell/app.svelte';
import { t } from '../../shell/words';
import { decide } from '../deciding';
import { seekDoubt } from '../moving';
import type { EditorState } from '../state.svelte';
import { enterPass } from '../steps';
import type { ReviewPass } from './review.svelte';

async function begin(editor: EditorState, pass: ReviewPass): Promise<void> {
  enterPass(editor, pass);
  if (editor.reviewing) await seekDoubt(editor, 1);
}

export const choosePass = (editor: EditorState, pass: ReviewPass) =>
  editor.act(() => begin(editor, pass));

export const stepPass = (editor: EditorState, step: 1 | -1) =>
  editor.act(() => {
    const { passes, pass } = editor.review;
    return begin(editor, passes.at((passes.indexOf(pass) + step) % passes.length)!);
  });

export const takeReading = (editor: EditorState, nth: number) =>
  editor.actAt(() => {
    const command = editor.review.taking(nth);
    return command ? decide(editor, command) : app.say(t('There is no other reading here.'));
  });
