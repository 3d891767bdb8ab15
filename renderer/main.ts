import '@fontsource-variable/noto-serif-sc/index.css';
import '@fontsource-variable/noto-serif-tc/index.css';
import { mount } from 'svelte';
import { RARE_FONTS } from '../core/text/rare';
import App from './App.svelte';
import './styles/base.css';
import './styles/text.css';

document.documentElement.style.setProperty('--rare', RARE_FONTS);
mount(App, { target: document.body });
