import { expose } from "comlink";
import { draw } from "./layout/draw";

const layout = { draw, ping(): void {} };

export type Layout = typeof layout;

expose(layout);
