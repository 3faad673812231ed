// The shared screen.
import { follow } from "./follow.js";

document.addEventListener("news", () => document.querySelector(".order .up")?.scrollIntoView({ block: "nearest" }));
follow();
