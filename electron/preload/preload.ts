import { contextBridge, ipcRenderer } from 'electron';
import { PORT_MESSAGE, type Bridge } from '../../rpc/bridge';

ipcRenderer.on('engine', ({ ports }) => window.postMessage(PORT_MESSAGE, window.origin, ports));

const bridge: Bridge = {
  connect: () => ipcRenderer.send('connect'),
  setMenu: (menus) => ipcRenderer.send('menu', menus),
  onCommand: (listener) =>
    void ipcRenderer.on('command', (_, command: string) => listener(command)),
};

contextBridge.exposeInMainWorld('judou', bridge);
