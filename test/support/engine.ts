import { onTestFinished } from 'vitest';
import { FULL_STYLE } from '../../core/marks/style';
import { apiOf } from '../../engine/api';
import { Connection } from '../../engine/api/connection';
import { Services } from '../../engine/services';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { scratch, upload } from './files';
import { stretchIn } from './notation';
import { quickWorker } from './quick-worker';

/** The engine as a window has it, over a real library and the shipped models. */
export async function startEngine(home = scratch(), { spawn = quickWorker, workers = 1 } = {}) {
  const services = await Services.start(home, spawn, undefined, workers);
  const events = [];
  const connection = new Connection(services, (event) => events.push(event));
  const api = apiOf(connection);
  const stop = () => (connection.close(), services.close());
  onTestFinished(stop);

  let current;
  const state = () => services.books.get(current).document.state;
  /** The address after some text of the book that was last opened. */
  const after = (text) => over(text).to;
  const over = (text) => stretchIn(state(), text);
  const show = async (id) => {
    await api.openBook((current = id));
    await api.watch(id, [state().blocks[0].first]);
    await connection.settled(id, false, () => undefined);
    return id;
  };
  const run = (command, token = null) => api.command(current, command, token);
  const exported = (id, to, style = FULL_STYLE, suggestions = true) =>
    api.exportText(id, to, style, PLAIN_LAYOUT, suggestions);
  return {
    ...{ home, services, connection, api, events, stop, state, after, over, show, run, exported },
    open: async (text, name = '書.txt', options = {}) =>
      show((await api.addBooks([upload(name, text)], options))[0]),
    mark: (text, mark) => run({ type: 'mark', at: after(text), mark }),
    emend: (text, reading, collation = '') =>
      run({ type: 'remark', ...over(text), remark: { kind: 'emendation', reading, collation } }),
    divide: (how, text) =>
      run({
        type: 'divide',
        how,
        ...(how === 'note' ? over(text) : { from: after(text), to: after(text) }),
      }),
    text: async (id, to: 'txt' | 'same' | 'jsonl' = 'txt') =>
      Buffer.from((await exported(id, to)).bytes).toString(),
    /** Without the model's marks, so that no test depends on the weights. */
    own: async (id = current, to = 'txt') =>
      Buffer.from((await exported(id, to, FULL_STYLE, false)).bytes).toString(),
  };
}
