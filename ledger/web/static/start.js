// The first visit.
import { listenForWrites } from "./forms.js";

listenForWrites();
