import "./polyfills";
import "@fontsource-variable/figtree";
import "@fontsource-variable/fraunces";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/dialogs.css";
import { render } from "preact";
import { App } from "./App";

render(<App />, document.getElementById("app") ?? document.body);
