// Puts the editor's page together.

import { fitAll } from "./actions";
import { draw } from "./drawing";
import { startInspector } from "./inspector";
import { listenToKeyboard } from "./keyboard";
import { placeNewSteps } from "./layout";
import { drawMarks } from "./marks";
import { listenToPointer } from "./pointer";
import { startResults } from "./results";
import { startSource } from "./source";
import { change, on } from "./store";
import { startSuites } from "./suites";
import { startThreshold } from "./threshold";
import { startToolbar } from "./toolbar";
import { canvas, followResizes } from "./viewport";
import { startWork } from "./work";

on("model", () => {
  placeNewSteps(fitAll);
  draw();
});
on("marks", drawMarks);
startToolbar();
startThreshold();
startInspector();
startSource();
startWork();
startResults();
startSuites();
listenToPointer();
listenToKeyboard();
followResizes();

change("state", {}).then(() => {
  fitAll();
  canvas.focus();
});
