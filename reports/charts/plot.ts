// What the charts use of Observable Plot. The build puts that code into this file, so an installed copy needs neither Plot nor D3.
export type { Markish, PlotOptions, RenderFunction, SymbolName } from '@observablehq/plot';
export {
  axisFx,
  axisFy,
  axisX,
  axisY,
  cell,
  dot,
  line,
  link,
  plot,
  rect,
  ruleX,
  ruleY,
  text,
} from '@observablehq/plot';
