import { follow } from "./follow.js";

follow("/players/board");
