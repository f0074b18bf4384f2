export { Board } from "./Board";
export { imagesLoading } from "./paint/loading";
