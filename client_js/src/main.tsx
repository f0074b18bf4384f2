import "@fontsource-variable/figtree";
import "@fontsource-variable/fraunces";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
