// The GM's rooms.
import { listenForBlows } from "./blow.js";
import { listenForDialogs } from "./dialog.js";
import { listenForDrags } from "./drag.js";
import { listenToTheFinder } from "./finder.js";
import { follow } from "./follow.js";
import { listenForWrites } from "./forms.js";
import { listenToTheOrder } from "./order.js";
import { listenToThePanel } from "./panel.js";
import { listenToTheRooms } from "./rooms.js";
import { watchLongWork } from "./working.js";

listenForDialogs();
listenForWrites();
listenToTheFinder();
listenToTheRooms();
if (document.getElementById("blow")) {
  listenToThePanel();
  listenForBlows();
  listenToTheOrder();
  listenForDrags();
}
follow();
watchLongWork();
