import { expose } from "comlink";
import { draw } from "./layout/draw";

const layout = { draw };

export type Layout = typeof layout;

expose(layout);
