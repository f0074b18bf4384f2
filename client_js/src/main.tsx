import "@fontsource-variable/figtree";
import "@fontsource-variable/fraunces";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/dialogs.css";
import { render } from "preact";
import { App } from "./App";

// A browser that has these two needs no polyfill, and is spared the download.
const isRecent = "togglePopover" in HTMLElement.prototype && "toSorted" in Array.prototype;

void Promise.resolve(isRecent || import("./polyfills")).then(() =>
  render(<App />, document.getElementById("app") ?? document.body),
);
