// One process, so that they share a browser.
import "./links.js";
import "./page.js";
import "./phone.js";
import "./playing.js";
