import '@fontsource-variable/noto-serif-sc/index.css';
import '@fontsource-variable/noto-serif-tc/index.css';
import { mount } from 'svelte';
import App from './App.svelte';
import './styles/base.css';
import './styles/text.css';

mount(App, { target: document.body });
