import { contextBridge, ipcRenderer } from 'electron';
import { PORT_MESSAGE, type Bridge } from '../../rpc/bridge';

ipcRenderer.on('engine', ({ ports }) => window.postMessage(PORT_MESSAGE, window.origin, ports));

const bridge: Bridge = {
  connect: () => ipcRenderer.send('connect'),
  onHalt: (listener) => void ipcRenderer.on('halt', (_, log: string) => listener(log)),
  revive: () => ipcRenderer.send('revive'),
  pick: (what) => ipcRenderer.invoke('pick', what),
  read: (ticket) => ipcRenderer.invoke('read', ticket),
  setPrompts: (prompts) => ipcRenderer.send('prompts', prompts),
  setMenu: (menus) => ipcRenderer.send('menu', menus),
  onCommand: (listener) =>
    void ipcRenderer.on('command', (_, command: string) => listener(command)),
};

contextBridge.exposeInMainWorld('judou', bridge);
