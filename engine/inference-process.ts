// A child process of the command and of `judou serve`.
import { serveEngine } from './jobs/serve';

serveEngine({
  post: (message) => process.send!(message),
  onMessage: (listener) => process.on('message', listener),
  onClose: (listener) => process.on('disconnect', listener),
  close: () => process.disconnect!(),
});
