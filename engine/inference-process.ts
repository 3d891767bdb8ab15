// The inference process of the command and of `judou serve`.
import { serveInference } from './models/supervised';

serveInference({
  post: (message) => process.send!(message),
  onMessage: (listener) => process.on('message', listener),
  onClose: (listener) => process.on('disconnect', listener),
  close: () => process.disconnect!(),
});
