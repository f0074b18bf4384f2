import type { RareRoll } from "../session";

/** A longer fraction than this would say less than its percentage. */
const MOST_DIGITS = 9;

/** Such as "A roll this good comes 1 time in 64 (1.6%)." */
export function rarityOf({ chance, lucky }: RareRoll): string {
  const [times = "", cases = "1"] = chance.split("/");
  const share = (Number(times) / Number(cases)).toLocaleString("en", {
    style: "percent",
    maximumSignificantDigits: 2,
  });
  const [often, among] = [times, cases].map((each) => Number(each).toLocaleString("en"));
  const exactly = cases.length > MOST_DIGITS ? share : `${often} in ${among} (${share})`;
  return `The chance of a roll this ${lucky ? "good" : "bad"} is ${exactly}.`;
}
