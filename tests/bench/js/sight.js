// Reads walls and eyes, and prints the CPU time that visibility-polygon takes for one eye, and the areas that it finds.
import { readFileSync } from "node:fs";
import library from "visibility-polygon";

const { segments, eyes, seconds } = JSON.parse(readFileSync(0, "utf8"));
const lookAll = () => eyes.map((eye) => library.compute(eye, segments));

function msForEachEye(forSeconds) {
  const [start, until] = [process.cpuUsage(), performance.now() + forSeconds * 1000];
  let looks = 0;
  do {
    looks += lookAll().length;
  } while (performance.now() < until);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / looks;
}

function areaOf(polygon) {
  const twice = polygon.reduce((sum, [x, y], index) => {
    const [lastX, lastY] = polygon.at(index - 1);
    return sum + lastX * y - x * lastY;
  }, 0);
  return Math.abs(twice) / 2;
}

const areas = lookAll().map(areaOf);
// The first run only warms the compiler up.
msForEachEye(seconds);
console.log(JSON.stringify({ ms: msForEachEye(seconds), areas }));
