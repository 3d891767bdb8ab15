import { onTestFinished } from 'vitest';
import { enterMark } from '../../core/edits/marking';
import { FULL_STYLE } from '../../core/marks/style';
import { apiOf } from '../../engine/api';
import { Connection } from '../../engine/api/connection';
import { forkInference } from '../../engine/models/supervised';
import { Services } from '../../engine/services';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { scratch, upload } from './files';

/** The engine as a window has it, over a real library and the shipped models. */
export async function startEngine(home = scratch()) {
  const services = await Services.start(home, forkInference);
  const events = [];
  const connection = new Connection(services, (event) => events.push(event));
  const api = apiOf(connection);
  const stop = () => (connection.close(), services.close());
  onTestFinished(stop);

  /** The proof and the gap after some text of the open book. */
  const after = (text) => {
    const proof = connection.current.document.proofs.find(({ passage }) =>
      passage.units.join('').includes(text),
    );
    return [proof, proof.passage.units.join('').indexOf(text) + text.length] as const;
  };
  return {
    ...{ home, services, connection, api, events, stop, after },
    async open(text, name = '書.txt', options = {}) {
      const id = await api.addBook([upload(name, text)], options);
      await connection.finished(id);
      return id;
    },
    mark: (text, mark) =>
      api.rule(connection.current.document.id, {
        action: 'mark',
        gaps: enterMark(...after(text), mark),
      }),
    text: async (id, to: 'txt' | 'same' = 'txt') =>
      Buffer.from((await api.exportText(id, to, FULL_STYLE, PLAIN_LAYOUT)).bytes).toString(),
  };
}
