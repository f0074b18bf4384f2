/** What the page uses that Chromium 103, the browser in OBS 30, does not have. */
import "core-js/actual/array/to-reversed";
import "core-js/actual/array/to-sorted";
import "core-js/actual/array/to-spliced";
import "core-js/actual/array/with";
import "@oddbird/popover-polyfill";
