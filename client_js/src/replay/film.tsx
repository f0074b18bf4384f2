/** Films a recording for the live table, on a board of its own that lies off the screen. */
import { render } from "preact";
import { Board } from "../board";
import type { Film } from "../timeline/posting";
import { followTimeline } from "../timeline/state";
import { takeClip, takePicture } from "./camera";
import { openRecording, parseRecording } from "./recording";

export const film: Film = async (text, kind) => {
  const recording = parseRecording(text);
  const stage = document.body.appendChild(document.createElement("div"));
  stage.inert = true;
  Object.assign(stage.style, {
    position: "fixed",
    top: "0",
    right: "100%",
    width: "1200px",
    height: "600px",
  });
  openRecording(recording);
  const stops = followTimeline();
  try {
    render(<Board stream />, stage);
    return await (kind === "picture" ? takePicture(stage) : takeClip(stage, recording));
  } finally {
    for (const stop of stops) stop();
    render(null, stage);
    stage.remove();
  }
};
