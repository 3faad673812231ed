// The first visit.
import { listenForWrites } from "./forms.js";
import { watchLongWork } from "./working.js";

listenForWrites();
watchLongWork();
