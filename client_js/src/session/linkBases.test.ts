import { expect, test } from "vitest";
import type { LinkBase } from "../protocol/types.gen";
import { reachableBases } from "./linkBases";

const own: LinkBase = { url: "http://127.0.0.1:8420/", reach: "machine" };
const lan: LinkBase = { url: "http://192.168.1.5:8420/", reach: "network" };

test("an address that only this machine can reach is offered only when there is no other", () => {
  expect(reachableBases([lan, own], own.url)).toEqual([lan]);
  expect(reachableBases([own], "http://localhost:8420/")).toEqual([
    { ...own, url: "http://localhost:8420/" },
  ]);
});

test("behind a proxy, the page's own address comes before the server's", () => {
  const page = "https://games.example/rpg/";
  expect(reachableBases([lan, own], page)).toEqual([{ url: page, reach: "internet" }, lan]);
  expect(reachableBases([own], "http://nas.local/")).toEqual([
    { url: "http://nas.local/", reach: "network" },
  ]);
});
