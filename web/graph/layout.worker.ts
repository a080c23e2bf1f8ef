import { expose } from "comlink";
import { draw } from "./layout/draw";

expose(draw);
