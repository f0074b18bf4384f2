/** The script of a replay file. The table loads it too, as a second copy of the page that knows no secret. */
import "./fonts.css";
import "../styles/tokens.css";
import "../styles/base.css";
import "../styles/controls.css";
import { render } from "preact";
import { ReplayPage } from "./ReplayPage";
import { openRecording, parseRecording } from "./recording";

export { film } from "./film";

async function openEmbedded(data: string): Promise<void> {
  const packed = new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]);
  const text = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const recording = parseRecording(text);
  openRecording(recording);
  render(<ReplayPage recording={recording} />, document.getElementById("app") ?? document.body);
}

const embedded = document.getElementById("recording")?.textContent;
if (embedded) void openEmbedded(embedded);
