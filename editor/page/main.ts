// Puts the editor's page together.

import { fitAll } from "./actions";
import { complain, ignoreSecondClicks } from "./dom";
import { draw } from "./drawing";
import { startFiles } from "./files";
import { startInspector } from "./inspector";
import { listenToKeyboard } from "./keyboard";
import { placeNewSteps } from "./layout";
import { drawMarks } from "./marks";
import { startPane } from "./pane";
import { startPlan } from "./plan";
import { listenToPointer } from "./pointer";
import { startResults } from "./results";
import { startRules } from "./rules";
import { loadSchema } from "./schema";
import { startSettings } from "./settings";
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
startFiles();
startPane();
startSettings();
startPlan();
startRules();
startSource();
startWork();
startResults();
startSuites();
listenToPointer();
listenToKeyboard();
followResizes();
ignoreSecondClicks();

loadSchema()
  .catch(complain)
  .then(() => change("state", {}))
  .then(() => {
    fitAll();
    canvas.focus();
  });
